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
  std::string_view whole;          ///< the digits before the point
  std::string_view fraction;       ///< the digits after it
  std::int64_t exponent = 0;
  std::uint64_t digits = 0;  ///< `whole` and `fraction` read as one integer, modulo 2^64
};

namespace detail {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// `magnitude`, negated in two's complement if `negative` is 1, with no branch.
inline std::uint64_t with_sign(std::uint64_t magnitude, std::uint64_t negative) {
  return (magnitude ^ (0 - negative)) + negative;
}

// Each `take_` function removes from the front of `text` what it reads. They are fastest when `text` goes on
// past the number, for then they read eight digits at a time.

/// Takes an optional sign, and returns whether it was a minus. It has no branch on the sign, which the
/// processor could not predict.
inline bool take_sign(std::string_view& text) {
  const char first = text.empty() ? '\0' : text[0];
  text.remove_prefix(static_cast<std::size_t>(((first - '+') & ~('-' - '+')) == 0));
  return first == '-';
}

/// Takes and returns a run of digits, and appends them to `value`, modulo 2^64.
[[gnu::always_inline]] inline std::string_view take_digits(std::string_view& text, std::uint64_t& value) {
  static constexpr std::uint64_t scale[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
  const char* const start = text.data();
#pragma GCC unroll 3
  for (; text.size() >= 8; text.remove_prefix(8)) {
    const std::uint64_t values = eight_bytes::digit_values(eight_bytes::load(text.data()));
    if (const std::uint64_t others = eight_bytes::non_digits(values); others != 0) {
      const std::size_t count = eight_bytes::first_set(others);
      value = value * scale[count] + eight_bytes::number(values << 8 << (56 - 8 * count));
      text.remove_prefix(count);
      return {start, static_cast<std::size_t>(text.data() - start)};
    }
    value = value * scale[8] + eight_bytes::number(values);
  }
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    value = value * 10 + static_cast<unsigned>(text[0] - '0');
  }
  return {start, static_cast<std::size_t>(text.data() - start)};
}

inline std::string_view without_leading_zeros(std::string_view digits) {
  while (!digits.empty() && digits[0] == '0') digits.remove_prefix(1);
  return digits;
}

[[gnu::cold]] inline bool fits_64_bits(std::string_view digits) {
  digits = without_leading_zeros(digits);
  return digits.size() < 20 || (digits.size() == 20 && digits <= "18446744073709551615");
}

/// False if there is no integer, or it does not fit.
template <class Integer>
[[gnu::always_inline]] inline bool take_integer(std::string_view& text, Integer& value) {
  using Limits = std::numeric_limits<Integer>;
  static_assert(Limits::is_integer && Limits::digits <= 64, "an integer type of at most 64 bits is needed");
  const std::uint64_t negative = take_sign(text);
  std::uint64_t magnitude = 0;
  const std::string_view digits = take_digits(text, magnitude);
  if (digits.empty() || (digits.size() >= 20 && !fits_64_bits(digits))) return false;
  value = static_cast<Integer>(with_sign(magnitude, negative));
  constexpr auto largest = static_cast<std::uint64_t>(Limits::max());
  return magnitude <= (Limits::is_signed ? largest + negative : largest * (1 - negative));
}

/// A faster `take_integer` for the usual case: at most 15 bytes that end at a blank, in a text of 16 or more.
/// It finds the end first, so that the processor can start on the next token while it converts this one.
[[gnu::always_inline]] inline bool take_short_integer(std::string_view& text, std::int64_t& value) {
  using namespace eight_bytes;
  if (text.size() < 16) return false;
  const std::uint64_t first = load(text.data());
  const std::size_t size = zeros_before(blanks(first), blanks(load(text.data() + 8)));
  const std::uint64_t negative = text[0] == '-';
  if (size == negative || size == 16) return false;
  const std::uint64_t head = digit_values(first + negative * ('0' - '-'));
  std::uint64_t high = 0;
  std::uint64_t low = 0;
  if (size - negative < 8) {
    low = head << (64 - 8 * size);
  } else {
    high = head << 8 << (120 - 8 * size);
    low = digit_values(load(text.data() + size - 8));
  }
  if ((non_digits(high) | non_digits(low)) != 0) return false;
  value = static_cast<std::int64_t>(with_sign(number(high) * 100000000 + number(low), negative));
  text.remove_prefix(size);
  return true;
}

/// False if there is no number. `number` must be a new Decimal.
[[gnu::always_inline]] inline bool take_decimal(std::string_view& text, Decimal& number) {
  number.negative = take_sign(text);
  number.whole = take_digits(text, number.digits);
  if (!text.empty() && text[0] == '.') {
    text.remove_prefix(1);
    number.fraction = take_digits(text, number.digits);
    number.written_as_integer = false;
  }
  if (number.whole.empty() && number.fraction.empty()) return false;
  if (text.empty() || (text[0] != 'e' && text[0] != 'E')) return true;
  text.remove_prefix(1);
  number.written_as_integer = false;
  constexpr std::int64_t limit = 100'000'000'000'000'000;
  return take_integer(text, number.exponent) && -limit < number.exponent && number.exponent < limit;
}

}  // namespace detail

/// The value of a token written as an integer; nullopt if it is not one, or does not fit in `Integer`.
template <class Integer = std::int64_t>
std::optional<Integer> parse_integer(std::string_view token) {
  Integer value = 0;
  if (detail::take_integer(token, value) && token.empty()) return value;
  return std::nullopt;
}

/// The parts of `token`, which must outlive them; nullopt if it is not a number.
inline std::optional<Decimal> parse_decimal(std::string_view token) {
  Decimal number;
  if (detail::take_decimal(token, number) && token.empty()) return number;
  return std::nullopt;
}

/// The double nearest to a number; nullopt if `token` is not one, or is too large for a double.
inline std::optional<double> parse_real(std::string_view token) {
  const std::optional<Decimal> number = parse_decimal(token);
  if (!number) return std::nullopt;
  double value = 0;
  const char* start = token.data() + (token[0] == '+' ? 1 : 0);
  if (std::from_chars(start, token.data() + token.size(), value).ec == std::errc()) return value;
  // Out of range: too small, which reads as zero, or too large.
  const std::size_t whole = detail::without_leading_zeros(number->whole).size();
  const std::size_t zeros = whole == 0 ? number->fraction.find_first_not_of('0') : 0;
  const std::int64_t size = number->exponent + static_cast<std::int64_t>(whole - zeros);
  return size < 0 ? std::optional<double>(0.0) : std::nullopt;
}

/// The shortest text that reads back as `value`.
inline std::string real_text(double value) {
  char text[32];
  return {text, std::to_chars(text, text + sizeof text, value).ptr};
}

}  // namespace gavel
