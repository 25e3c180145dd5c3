#include "judge/infer/rules/alphabet.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace gavel::infer {
namespace {

constexpr std::pair<char, char> kClasses[] = {{'a', 'z'}, {'A', 'Z'}, {'0', '9'}};

}  // namespace

std::string alphabet_of(std::string_view characters) {
  const std::set<char> distinct(characters.begin(), characters.end());
  return {distinct.begin(), distinct.end()};
}

std::string alphabet_between(char first, char last) {
  std::string alphabet;
  for (char letter = first; letter <= last && letter < '\x7F'; ++letter) alphabet += letter;
  return alphabet;
}

std::string alphabet_seen(const Variable& variable) {
  std::string all;
  for (const Token* token : variable.seen) all += token->text;
  return alphabet_of(all);
}

std::string guessed_alphabet(const Variable& variable) {
  std::string alphabet = alphabet_seen(variable);
  for (const auto& [first, last] : kClasses) {
    const std::string whole = alphabet_between(first, last);
    const auto seen =
        std::ranges::count_if(alphabet, [&](char letter) { return whole.find(letter) != std::string::npos; });
    const bool has_all_small = first == 'A' && alphabet.ends_with('z') && alphabet.size() > 26;
    if (seen > (first == '0' ? 3 : has_all_small ? 0 : 5)) alphabet += whole;
  }
  return alphabet_of(alphabet);
}

std::string alphabet_text(const std::string& alphabet) {
  std::string text;
  std::string rest = alphabet;
  for (const auto& [first, last] : kClasses) {
    for (char from = first; from <= last; ++from) {
      char to = from;
      while (to <= last && std::erase(rest, to) > 0) ++to;
      text += to - from > 3 ? std::string{from, '-', static_cast<char>(to - 1)}
                            : alphabet_between(from, static_cast<char>(to - 1));
      from = to;
    }
  }
  if (!rest.empty()) text += (text.empty() ? "" : " ") + quoted_text(rest);
  return text;
}

std::string quoted_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text)
    quoted += (letter == '"' || letter == '\\' ? "\\" : "") + std::string{letter};
  return quoted + '"';
}

}  // namespace gavel::infer
