#include "judge/search/learn/answer_kind.hpp"

#include <algorithm>
#include <array>

namespace gavel {
namespace {

/// A kind is twice one of these, or of `kWord` plus the index of a word. One is added if more tokens follow.
enum TokenClass : std::uint8_t {
  kNothing,
  kMinusOne,
  kZero,
  kOne,
  kNegative,
  kPositive,
  kHuge,
  kFraction,
  kLetter,
  kText,
  kWord
};

constexpr std::array<const char*, kWord> kClassNames{"nothing",
                                                     "-1",
                                                     "0",
                                                     "1",
                                                     "a negative number",
                                                     "a positive number",
                                                     "a number beyond 32 bits",
                                                     "a fraction",
                                                     "a letter",
                                                     "a text"};

constexpr const char* kBlanks = " \t\r\n";
constexpr std::size_t kMostTokensRead = 64;

std::string_view take_token(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  const std::string_view token = text.substr(0, text.find_first_of(kBlanks));
  text.remove_prefix(token.size());
  return token;
}

}  // namespace

std::optional<input::Int> leading_number(std::string_view answer) {
  std::string_view token = take_token(answer);
  const bool negative = token.starts_with('-');
  token.remove_prefix(negative ? 1 : 0);
  if (token.empty() || token[0] == '.' || token.find_first_not_of("0123456789.") != std::string_view::npos)
    return std::nullopt;
  input::Int value = 0;
  for (const char digit : token.substr(0, std::min<std::size_t>(token.find('.'), input::kMostDigits - 1)))
    value = 10 * value + (digit - '0');
  return negative ? -value : value;
}

AnswerKind AnswerKinds::of_token(std::string_view token) const {
  if (token.empty()) return kNothing;
  if (const std::optional<input::Int> value = leading_number(token)) {
    if (const std::size_t point = token.find('.');
        point != std::string_view::npos && token.find_first_not_of('0', point + 1) != std::string_view::npos)
      return kFraction;
    if (*value >= -1 && *value <= 1) return static_cast<AnswerKind>(kZero + *value);
    return input::magnitude(*value) > INT32_MAX ? kHuge : *value < 0 ? kNegative : kPositive;
  }
  if (const auto word = std::ranges::find(words_, token); word != words_.end())
    return kWord + (word - words_.begin());
  return token.size() == 1 ? kLetter : kText;
}

AnswerKind AnswerKinds::of(std::string_view answer) const {
  const AnswerKind first = of_token(take_token(answer));
  return 2 * first + (answer.find_first_not_of(kBlanks) == std::string_view::npos ? 0 : 1);
}

std::vector<AnswerKind> AnswerKinds::of_tokens(std::string_view answer) const {
  std::vector<AnswerKind> kinds;
  for (std::size_t count = 0; count < kMostTokensRead; ++count) {
    const AnswerKind kind = 2 * of_token(take_token(answer));
    if (kind == kNothing) break;
    if (std::ranges::find(kinds, kind) == kinds.end()) kinds.push_back(kind);
  }
  return kinds;
}

std::string AnswerKinds::text(AnswerKind kind) const {
  const std::size_t first = kind / 2;
  const std::string name = first < kWord ? kClassNames[first] : words_[first - kWord];
  return kind % 2 == 1    ? "an answer that starts with " + name
         : is_exact(kind) ? "the answer " + name
                          : name + " as the answer";
}

bool AnswerKinds::is_exact(AnswerKind kind) {
  return kind / 2 >= kWord || (kind / 2 >= kMinusOne && kind / 2 <= kOne);
}

}  // namespace gavel
