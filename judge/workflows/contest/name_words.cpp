#include "judge/workflows/contest/name_words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "checkers/number.hpp"
#include "checkers/text.hpp"

namespace gavel {
namespace {

enum class NameCharacter : std::uint8_t { separator, digit, capital, letter };

NameCharacter kind_of_character(detail::Character character) {
  // Such a byte is most likely a letter of an old code page.
  if (character.size == 0) return NameCharacter::letter;
  const utf8proc_category_t category = ::utf8proc_category(static_cast<utf8proc_int32_t>(character.code));
  if (category == UTF8PROC_CATEGORY_ND) return NameCharacter::digit;
  if (category == UTF8PROC_CATEGORY_LU) return NameCharacter::capital;
  return category >= UTF8PROC_CATEGORY_LL && category <= UTF8PROC_CATEGORY_ME ? NameCharacter::letter
                                                                              : NameCharacter::separator;
}

std::string folded_with(std::string_view text, unsigned options) {
  utf8proc_uint8_t* made = nullptr;
  const utf8proc_ssize_t size =
      ::utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &made,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(made, std::free);
  return size < 0 ? std::string(text) : std::string(made, made + size);
}

}  // namespace

std::vector<NameWord> words_of_name(std::string_view name) {
  using enum NameCharacter;
  std::vector<NameWord> words;
  NameCharacter before = separator;
  for (std::size_t at = 0; at < name.size();) {
    const detail::Character character = detail::first_character(name.substr(at));
    const NameCharacter kind = kind_of_character(character);
    if (kind != separator && kind != before && !(before == capital && kind == letter))
      words.push_back({.begin = at});
    at += std::max<std::size_t>(character.size, 1);
    if (kind != separator) words.back().end = at;
    before = kind;
  }
  for (NameWord& word : words) {
    word.text =
        folded_with(name.substr(word.begin, word.end - word.begin), UTF8PROC_COMPAT | UTF8PROC_STRIPMARK);
    if (word.text.starts_with('0'))
      word.text.erase(0, std::min(word.text.find_first_not_of('0'), word.text.size() - 1));
  }
  std::erase_if(words, [](const NameWord& word) { return word.text.empty(); });
  return words;
}

std::string joined_words(std::span<const NameWord> words) {
  std::string key;
  for (const NameWord& word : words) {
    if (!key.empty() && detail::is_digit(key.back()) && detail::is_digit(word.text[0])) key += '.';
    key += word.text;
  }
  return key;
}

std::vector<WordRun> word_runs(std::string_view name) {
  const std::vector<NameWord> words = words_of_name(name);
  std::vector<WordRun> runs;
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = first; last < words.size(); ++last)
      runs.push_back({words[first].begin, words[last].end,
                      joined_words(std::span(words).subspan(first, last - first + 1))});
  }
  return runs;
}

std::string case_folded(std::string_view name) { return folded_with(name, 0); }

}  // namespace gavel
