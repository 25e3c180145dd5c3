#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "generators/input/language/scanner.hpp"

namespace gavel::input {

/// Whether three characters are a range within the digits, the capitals or the small letters.
inline bool is_letter_range(char first, char dash, char last) {
  const auto within = [&](char low, char high) { return low <= first && first <= last && last <= high; };
  return dash == '-' && (within('0', '9') || within('A', 'Z') || within('a', 'z'));
}

inline std::string with_ranges_spelled_out(std::string_view text) {
  std::string letters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    letters += text[i];
    if (i + 2 >= text.size() || !is_letter_range(text[i], text[i + 1], text[i + 2])) continue;
    i += 2;
    while (letters.back() < text[i]) letters += static_cast<char>(letters.back() + 1);
  }
  return letters;
}

/// Reads an alphabet such as `a-zA-Z`, `01` or `0-9 "+-"`. Only quotes can hold punctuation.
inline std::string read_alphabet(Scanner& scanner) {
  const std::size_t start = scanner.here();
  const auto refuse = [&] {
    scanner.go_to(start);
    scanner.expected("an alphabet", "write one such as a-zA-Z or 01, and quote punctuation: \".#\"");
  };
  std::string letters;
  do {
    std::string bare;
    while (is_name_part(scanner.raw()) || scanner.raw() == '-') bare += scanner.take();
    bare = with_ranges_spelled_out(bare);
    const bool quote = scanner.raw() == '"' || scanner.raw() == '\'';
    const bool ends = std::string_view(" \t\r\n,;}\0", 8).find(scanner.raw()) != std::string_view::npos;
    if (bare.find('-') != std::string::npos || !(quote || ends)) refuse();
    letters += bare + (quote ? with_ranges_spelled_out(scanner.quoted()) : "");
  } while (is_name_part(scanner.raw()) || scanner.sees_quote() ||
           is_letter_range(scanner.raw(), scanner.raw(1), scanner.raw(2)));
  if (letters.empty()) refuse();
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (letters.find(letters[i]) < i)
      scanner.fail_at(start, "the alphabet has " + in_quotes({&letters[i], 1}) + " twice");
  }
  return letters;
}

}  // namespace gavel::input
