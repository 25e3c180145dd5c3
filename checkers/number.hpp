#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "checkers/eight_bytes.hpp"

namespace gavel {

/// A number as it is written, of any length: an optional sign, digits with at most one point among or
/// around them, and an optional exponent below 10^17. So `+1`, `-0`, `007`, `.5`, `1.` and `1E3` are
/// numbers, and `nan`, `inf`, `0x10` and `1,5` are not.
struct Decimal {
  bool negative = false;
  bool written_as_integer = true;  ///< with neither a point nor an exponent
  std::string_view whole;          ///< the digits before the point, without leading zeros
  std::string_view fraction;       ///< the digits after it
  std::int64_t exponent = 0;
  std::uint64_t digits = 0;  ///< `whole` and `fraction` read as one integer, modulo 2^64
};

namespace detail {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Removes a leading sign and says whether it was a minus. Signs come at random, so this has no branch.
inline bool take_sign(std::string_view& text) {
  const char first = text.empty() ? '\0' : text[0];
  text.remove_prefix(static_cast<std::size_t>(first == '-') + static_cast<std::size_t>(first == '+'));
  return first == '-';
}

/// Removes and returns the leading digits, and appends them to `value`, modulo 2^64.
inline std::string_view take_digits(std::string_view& text, std::uint64_t& value) {
  std::size_t size = 0;
  for (; text.size() - size >= 8; size += 8) {
    const std::uint64_t values = eight_bytes::digit_values(eight_bytes::load(text.data() + size));
    if (eight_bytes::non_digits(values) != 0) break;
    value = value * 100000000 + eight_bytes::number(values);
  }
  for (; size < text.size() && is_digit(text[size]); ++size) {
    value = value * 10 + static_cast<unsigned>(text[size] - '0');
  }
  const std::string_view digits(text.data(), size);
  text.remove_prefix(size);
  return digits;
}

inline std::string_view without_leading_zeros(std::string_view digits) {
  while (!digits.empty() && digits[0] == '0') digits.remove_prefix(1);
  return digits;
}

}  // namespace detail

/// The value of a token written as an integer; nullopt if it is not one, or does not fit in `Integer`.
template <class Integer = std::int64_t>
inline std::optional<Integer> parse_integer(std::string_view token) {
  using Limits = std::numeric_limits<Integer>;
  static_assert(Limits::is_integer && Limits::digits <= 64, "an integer type of at most 64 bits is needed");
  const std::uint64_t negative = detail::take_sign(token);
  std::uint64_t magnitude = 0;
  const std::string_view digits = detail::take_digits(token, magnitude);
  if (digits.empty() || !token.empty()) return std::nullopt;
  if (digits.size() >= 20 && std::from_chars(digits.data(), token.data(), magnitude).ec != std::errc()) {
    return std::nullopt;
  }
  constexpr auto largest = static_cast<std::uint64_t>(Limits::max());
  if (magnitude > (Limits::is_signed ? largest + negative : largest * (1 - negative))) return std::nullopt;
  return static_cast<Integer>((magnitude ^ (0 - negative)) + negative);
}

/// The parts of `token`, which must outlive them; nullopt if it is not a number.
inline std::optional<Decimal> parse_decimal(std::string_view token) {
  Decimal number;
  number.negative = detail::take_sign(token);
  number.whole = detail::take_digits(token, number.digits);
  if (!token.empty() && token[0] == '.') {
    token.remove_prefix(1);
    number.fraction = detail::take_digits(token, number.digits);
    number.written_as_integer = false;
  }
  if (number.whole.empty() && number.fraction.empty()) return std::nullopt;
  number.whole = detail::without_leading_zeros(number.whole);
  if (token.empty()) return number;
  if (token[0] != 'e' && token[0] != 'E') return std::nullopt;
  constexpr std::int64_t limit = 100'000'000'000'000'000;
  const std::optional<std::int64_t> exponent = parse_integer(token.substr(1));
  if (!exponent || *exponent <= -limit || *exponent >= limit) return std::nullopt;
  number.exponent = *exponent;
  number.written_as_integer = false;
  return number;
}

/// The double nearest to a number; nullopt if `token` is not one, or is too large for a double.
inline std::optional<double> parse_real(std::string_view token) {
  const std::optional<Decimal> number = parse_decimal(token);
  if (!number) return std::nullopt;
  double value = 0;
  const char* start = token.data() + (token[0] == '+' ? 1 : 0);
  if (std::from_chars(start, token.data() + token.size(), value).ec == std::errc()) return value;
  // Out of range: too small, which reads as zero, or too large.
  const std::size_t zeros = number->whole.empty() ? number->fraction.find_first_not_of('0') : 0;
  const std::int64_t size = number->exponent + static_cast<std::int64_t>(number->whole.size() - zeros);
  return size < 0 ? std::optional<double>(0.0) : std::nullopt;
}

/// The shortest text that reads back as `value`.
inline std::string real_text(double value) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, value).ptr};
}

}  // namespace gavel
