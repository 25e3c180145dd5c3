#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::infer {

/// A run of characters between blanks.
struct Token {
  enum class Kind : std::uint8_t {
    integer,
    digits,  ///< Digits that no `int` can hold: too many, or with a leading zero.
    real,
    text,
  };

  explicit Token(std::string_view spelling);

  std::string_view text;
  Kind kind = Kind::text;
  long double value = 0;
};

struct SampleLine {
  Token whole;  ///< The line without the blanks at its end.
  std::vector<Token> tokens;
};

/// The lines of an input, without the empty ones at its end. They point into its text.
using Sample = std::vector<SampleLine>;

Sample split_sample(std::string_view text);

}  // namespace gavel::infer
