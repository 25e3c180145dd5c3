#include "judge/infer/layout/sample.hpp"

#include <algorithm>
#include <cstdlib>

namespace gavel::infer {

Token::Token(std::string_view spelling) : text(spelling) {
  constexpr std::size_t kMostDigits = 20;
  const std::string_view magnitude = text.substr(text.starts_with('-') ? 1 : 0);
  const std::string_view whole = magnitude.substr(0, magnitude.find('.'));
  const auto is_number = [](std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (!is_number(whole)) return;
  const bool plain = whole.size() <= kMostDigits && (whole.size() == 1 || whole[0] != '0') && text != "-0";
  if (whole.size() == magnitude.size()) {
    kind = plain ? Kind::integer : Kind::digits;
  } else if (plain && is_number(magnitude.substr(whole.size() + 1))) {
    kind = Kind::real;
  }
  if (kind == Kind::integer || kind == Kind::real) value = std::strtold(std::string(text).c_str(), nullptr);
}

Sample split_sample(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r";
  Sample lines;
  while (!text.empty()) {
    std::string_view rest = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), rest.size() + 1));
    rest = rest.substr(0, rest.find_last_not_of(kBlanks) + 1);
    SampleLine& line = lines.emplace_back(SampleLine{Token(rest), {}});
    while (!rest.empty()) {
      rest.remove_prefix(rest.find_first_not_of(kBlanks));
      rest.remove_prefix(line.tokens.emplace_back(rest.substr(0, rest.find_first_of(kBlanks))).text.size());
    }
  }
  while (!lines.empty() && lines.back().tokens.empty()) lines.pop_back();
  return lines;
}

}  // namespace gavel::infer
