#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

namespace gavel::input {

using Int = __int128_t;
using UInt = __uint128_t;

/// No result lies outside -kHuge..kHuge, so every one can be negated.
inline constexpr Int kHuge = static_cast<Int>(~UInt{0} >> 1);
/// The most digits in a number, of a description or of an input.
inline constexpr int kMostDigits = 38;

enum class Op {
  kConstant,
  kVariable,   ///< the present value of `node`
  kElement,    ///< node[a], or node[a][b]
  kSymbol,     ///< what the letter or word number `a` of `node` compares as
  kLengthOf,   ///< the value of `a`, which is the count of the loop `node`
  kLowest,     ///< `min` in a pin on `node`
  kHighest,    ///< `max` in a pin on `node`
  kFreeIndex,  ///< index number `a` of a rule on an index, while that rule is being read
  kMember,     ///< whether `a`, or the pair of `a` and `b`, is in the set `node`
  kExtreme,    ///< the least member of the set `node` if `a` is 0, and otherwise the greatest
  kTextOf,     ///< a hash of the whole string `node`
  kChoose,     ///< a ? b : c
  kAnd,
  kOr,
  // The rest are plain functions of their operands; see apply().
  kNot,
  kAbs,
  kSqrt,
  kPrime,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kPower,
  kMin,
  kMax,
  kGcd,
  kBitAnd,
  kBitOr,
  kBitXor,
  kLess,
  kLessEqual,
  kEqual,
};

inline Int magnitude(Int value) { return value < 0 ? -value : value; }

inline Int power_of_ten(int exponent) {
  Int value = 1;
  while (exponent-- > 0) value *= 10;
  return value;
}

inline Int floor_divide(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

inline Int floor_sqrt(Int value) {
  UInt root = 0;
  for (UInt bit = UInt{1} << 63; bit != 0; bit >>= 1) {
    if ((root | bit) * (root | bit) <= static_cast<UInt>(value)) root |= bit;
  }
  return static_cast<Int>(root);
}

inline Int greatest_common_divisor(Int a, Int b) {
  while (b != 0) a = std::exchange(b, a % b);
  return magnitude(a);
}

/// The Miller-Rabin test with the first twelve primes as bases, which is exact below 2^64. The first four
/// bases are enough below 3,215,031,751.
inline bool is_prime(std::uint64_t number) {
  const std::initializer_list<std::uint64_t> bases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (const std::uint64_t base : bases) {
    if (number % base == 0) return number == base;
  }
  if (number < 41 * 41) return number > 1;
  const auto times = [&](std::uint64_t a, std::uint64_t b) {
    return number >> 32 == 0 ? a * b % number : static_cast<std::uint64_t>(UInt{a} * b % number);
  };
  const int twos = __builtin_ctzll(number - 1);
  const auto* const enough = number < 3'215'031'751 ? bases.begin() + 4 : bases.end();
  return std::all_of(bases.begin(), enough, [&](std::uint64_t base) {
    std::uint64_t power = 1;
    for (std::uint64_t rest = (number - 1) >> twos; rest != 0; rest >>= 1, base = times(base, base)) {
      if ((rest & 1) != 0) power = times(power, base);
    }
    if (power == 1) return true;
    for (int i = 1; i < twos && power != number - 1; ++i) power = times(power, power);
    return power == number - 1;
  });
}

inline bool checked_power(Int base, Int exponent, Int& result) {
  result = 1;
  if (magnitude(base) <= 1 && exponent > 2) exponent = 2 - exponent % 2;
  for (Int i = 0; i < exponent; ++i) {
    if (__builtin_mul_overflow(result, base, &result)) return false;
  }
  return true;
}

/// Computes an operation from kNot on. Returns null, or the reason why the result does not exist.
inline const char* apply(Op op, Int a, Int b, Int& result) {
  bool overflow = false;
  // clang-format off
  switch (op) {
    case Op::kAdd: overflow = __builtin_add_overflow(a, b, &result); break;
    case Op::kSubtract: overflow = __builtin_sub_overflow(a, b, &result); break;
    case Op::kMultiply: overflow = __builtin_mul_overflow(a, b, &result); break;
    case Op::kDivide:
    case Op::kRemainder:
      if (b == 0) return "it divides by zero";
      result = op == Op::kDivide ? floor_divide(a, b) : a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
      break;
    case Op::kPower:
      if (b < 0) return "it has a negative exponent";
      overflow = !checked_power(a, b, result);
      break;
    case Op::kSqrt:
      if (a < 0) return "it takes the root of a negative number";
      result = floor_sqrt(a);
      break;
    case Op::kPrime:
      if (a > UINT64_MAX) return "prime() needs a number below 2^64";
      result = a > 0 && is_prime(static_cast<std::uint64_t>(a));
      break;
    case Op::kNot: result = a == 0; break;
    case Op::kAbs: result = magnitude(a); break;
    case Op::kMin: result = std::min(a, b); break;
    case Op::kMax: result = std::max(a, b); break;
    case Op::kGcd: result = greatest_common_divisor(a, b); break;
    case Op::kBitAnd: result = a & b; break;
    case Op::kBitOr: result = a | b; break;
    case Op::kBitXor: result = a ^ b; break;
    case Op::kLess: result = a < b; break;
    case Op::kLessEqual: result = a <= b; break;
    default: result = a == b; break;
  }
  // clang-format on
  return overflow || result < -kHuge ? "it overflows 128 bits" : nullptr;
}

/// The same, but it stops at kHuge in place of overflowing.
inline Int saturated(Op op, Int a, Int b) {
  Int result = 0;
  if (apply(op, a, b, result) == nullptr) return result;
  const bool negative = op == Op::kMultiply ? (a < 0) != (b < 0) : a < 0;
  return negative ? -kHuge : kHuge;
}

/// `units` / 10^decimals, for a message.
inline std::string number_text(Int units, int decimals = 0) {
  std::string text;
  for (Int rest = magnitude(units); rest != 0 || decimals >= 0; rest /= 10) {
    text += static_cast<char>('0' + static_cast<int>(rest % 10));
    if (--decimals == 0) text += '.';
  }
  if (units < 0) text += '-';
  return {text.rbegin(), text.rend()};
}

}  // namespace gavel::input
