#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "checkers/number.hpp"

namespace gavel {

/// How far a number may be from the expected one. Meeting either bound is enough, and both are inclusive.
/// Each is finite, not negative, and stands for the shortest decimal that gives it: 1e-6 is exactly 10^-6.
struct Tolerance {
  double absolute = 0;
  double relative = 0;  ///< a fraction of the expected value
};

namespace detail {

/// `factor` * |`number`| * 10^`shift`, seen as one digit at each power of ten.
class ScaledDecimal {
 public:
  ScaledDecimal(const Decimal& number, std::int64_t factor, std::int64_t shift = 0)
      : number_(number),
        factor_(factor),
        highest_(number.exponent + shift + static_cast<std::int64_t>(number.whole.size()) - 1),
        lowest_(number.exponent + shift - static_cast<std::int64_t>(number.fraction.size())) {}

  static constexpr std::int64_t no_power = std::numeric_limits<std::int64_t>::min();

  /// The highest power below `power` that has a digit.
  std::int64_t next_below(std::int64_t power) const {
    return power <= lowest_ ? no_power : power > highest_ ? highest_ : power - 1;
  }

  std::int64_t at(std::int64_t power) const {
    if (power > highest_ || power < lowest_) return 0;
    const auto index = static_cast<std::size_t>(highest_ - power);
    const std::size_t whole = number_.whole.size();
    return factor_ * ((index < whole ? number_.whole[index] : number_.fraction[index - whole]) - '0');
  }

  std::int64_t weight() const { return factor_ < 0 ? -factor_ : factor_; }

 private:
  const Decimal& number_;
  std::int64_t factor_;
  std::int64_t highest_;
  std::int64_t lowest_;
};

/// Adds the terms from the highest digit down, until the digits that remain cannot change the sign.
/// Powers that no term covers are jumped over, so the time depends on the digits and not on the exponents.
inline bool sum_is_negative(const std::array<ScaledDecimal, 3>& terms) {
  const std::int64_t weight = terms[0].weight() + terms[1].weight() + terms[2].weight();
  std::int64_t sum = 0;
  std::int64_t power = std::numeric_limits<std::int64_t>::max();
  while (-weight < sum && sum < weight) {
    std::int64_t next = ScaledDecimal::no_power;
    for (const ScaledDecimal& term : terms)
      next = term.next_below(power) > next ? term.next_below(power) : next;
    if (next == ScaledDecimal::no_power) break;
    power = sum == 0 ? next : power - 1;
    sum *= 10;
    for (const ScaledDecimal& term : terms) sum += term.at(power);
  }
  return sum < 0;
}

/// Whether |got - expected| <= bound * |scale|, with no rounding.
inline bool exactly_within(const Decimal& got, const Decimal& expected, double bound, const Decimal& scale) {
  char text[32];
  const char* end = std::to_chars(text, text + sizeof text, bound, std::chars_format::scientific).ptr;
  const Decimal written = parse_decimal({text, static_cast<std::size_t>(end - text)}).value_or(Decimal{});
  const ScaledDecimal allowed(scale, static_cast<std::int64_t>(written.digits),
                              written.exponent - static_cast<std::int64_t>(written.fraction.size()));
  const std::int64_t got_sign = got.negative ? -1 : 1;
  const std::int64_t expected_sign = expected.negative ? -1 : 1;
  return !sum_is_negative({allowed, ScaledDecimal(got, got_sign), ScaledDecimal(expected, -expected_sign)}) &&
         !sum_is_negative({allowed, ScaledDecimal(got, -got_sign), ScaledDecimal(expected, expected_sign)});
}

inline bool exactly_within(const Decimal& got, const Decimal& expected, const Tolerance& tolerance) {
  Decimal one;
  one.whole = "1";
  return exactly_within(got, expected, tolerance.absolute, one) ||
         exactly_within(got, expected, tolerance.relative, expected);
}

/// The verdict on two values that are good to 14 digits; nullopt if it is too close to call, or one is NaN.
inline std::optional<bool> roughly_within(double got, double expected, const Tolerance& tolerance) {
  const double relative = tolerance.relative * __builtin_fabs(expected);
  const double allowed = relative > tolerance.absolute ? relative : tolerance.absolute;
  const double error = __builtin_fabs(got - expected);
  const double doubt = 2e-14 * (__builtin_fabs(got) + __builtin_fabs(expected) + allowed);
  if (error + doubt < allowed) return true;
  if (error - doubt > allowed) return false;
  return std::nullopt;
}

constexpr int widest_power = 100;

/// 10^-widest_power to 10^widest_power.
inline constexpr auto powers_of_ten = [] {
  std::array<double, 2 * widest_power + 1> powers{};
  long double power = 1;
  for (std::size_t i = 0; i <= widest_power; ++i, power *= 10) {
    powers[widest_power + i] = static_cast<double>(power);
    powers[widest_power - i] = static_cast<double>(1 / power);
  }
  return powers;
}();

/// The value of `number`, good to 14 digits, or NaN if it is very large or very small.
[[gnu::always_inline]] inline double estimate(const Decimal& number) {
  constexpr std::size_t most_digits = 18;
  std::uint64_t digits = number.digits;
  std::int64_t power = number.exponent - static_cast<std::int64_t>(number.fraction.size());
  if (number.whole.size() + number.fraction.size() > most_digits) {
    const std::string_view whole = without_leading_zeros(number.whole);
    const std::string_view fraction =
        whole.empty() ? without_leading_zeros(number.fraction) : number.fraction;
    std::string_view high = whole.substr(0, most_digits);
    std::string_view low = fraction.substr(0, most_digits - high.size());
    power += static_cast<std::int64_t>(whole.size() - high.size() + fraction.size() - low.size());
    digits = 0;
    take_digits(high, digits);
    take_digits(low, digits);
  }
  if (power < -widest_power || power > widest_power) return std::numeric_limits<double>::quiet_NaN();
  const std::int64_t value = static_cast<std::int64_t>(digits) * (1 - 2 * std::int64_t{number.negative});
  return static_cast<double>(value) * powers_of_ten[static_cast<std::size_t>(power + widest_power)];
}

}  // namespace detail

/// Whether `got` is within `tolerance` of `expected`. The verdict is that of exact decimal arithmetic.
[[gnu::always_inline]] inline bool within(const Decimal& got, const Decimal& expected,
                                          const Tolerance& tolerance) {
  const std::optional<bool> verdict =
      detail::roughly_within(detail::estimate(got), detail::estimate(expected), tolerance);
  return verdict ? *verdict : detail::exactly_within(got, expected, tolerance);
}

/// Whether the absolute or the relative error of `got` is at most `error`. Each value stands for the
/// shortest decimal that gives it, so 0.100001 is within 1e-6 of 0.1. NaN and infinities are within nothing.
inline bool within(double got, double expected, double error) {
  const Tolerance tolerance{error, error};
  if (const std::optional<bool> verdict = detail::roughly_within(got, expected, tolerance)) return *verdict;
  const std::string got_text = real_text(got);
  const std::string expected_text = real_text(expected);
  const std::optional<Decimal> got_number = parse_decimal(got_text);
  const std::optional<Decimal> expected_number = parse_decimal(expected_text);
  return got_number && expected_number && detail::exactly_within(*got_number, *expected_number, tolerance);
}

}  // namespace gavel
