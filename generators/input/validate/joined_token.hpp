#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "generators/input/language/scanner.hpp"

/// Inside `joined`, no space says where a value ends, so each takes as much of the text as it can.
namespace gavel::input {

/// The number, the word or the string of free length with which `text` starts.
inline std::string_view joined_token(const Field& field, std::string_view text) {
  std::size_t size = 0;
  const auto take_while = [&](const auto& test) {
    while (size < text.size() && test(text[size])) ++size;
  };
  if (field.type == Field::Type::kLetter) {
    take_while([&](char c) { return field.index[static_cast<unsigned char>(c)] >= 0; });
  } else if (field.type == Field::Type::kWord) {
    for (const std::string& word : field.words) {
      if (text.substr(0, word.size()) == word) size = std::max(size, word.size());
    }
  } else if (field.width != 0) {
    text = text.substr(0, field.width);
    take_while(is_digit);
  } else {
    if (text.substr(0, 1) == "-") ++size;
    take_while(is_digit);
    if (field.decimals == 0 || text.substr(size, 1) != ".") return text.substr(0, size);
    text = text.substr(0, ++size + static_cast<std::size_t>(field.decimals));
    take_while(is_digit);
  }
  return text.substr(0, size);
}

/// Whether a value of `field` could take in the character `next` that follows it.
inline bool runs_into(const Field& field, Int value, char next) {
  if (field.type == Field::Type::kLetter)
    return field.length != nullptr && field.index[static_cast<unsigned char>(next)] >= 0;
  if (field.type == Field::Type::kWord) {
    const std::string longer = field.words[static_cast<std::size_t>(value)] + next;
    return std::any_of(field.words.begin(), field.words.end(),
                       [&](const std::string& word) { return word.compare(0, longer.size(), longer) == 0; });
  }
  if (field.decimals == 0) return field.width == 0 && is_digit(next);
  return field.least_decimals < field.decimals && (is_digit(next) || next == '.');
}

}  // namespace gavel::input
