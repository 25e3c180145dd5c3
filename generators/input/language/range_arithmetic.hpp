#pragma once

#include <algorithm>

#include "generators/input/language/range.hpp"

namespace gavel::input {

/// The range of an operation whose extremes are reached at the ends of its operands' ranges.
inline Range corners(Op op, const Range& a, const Range& b) {
  const auto [low, high] = std::minmax({saturated(op, a.low, b.low), saturated(op, a.low, b.high),
                                        saturated(op, a.high, b.low), saturated(op, a.high, b.high)});
  return {low, high};
}

inline Range either(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

inline Range absolute(const Range& a) { return {magnitude(a.nearest(0)), std::max(-a.low, a.high)}; }

// Sums, differences and products of ranges stop at kHuge in place of overflowing.

inline Range operator+(const Range& a, const Range& b) {
  return {saturated(Op::kAdd, a.low, b.low), saturated(Op::kAdd, a.high, b.high)};
}

inline Range operator-(const Range& a, const Range& b) { return a + Range{-b.high, -b.low}; }

inline Range operator*(const Range& a, const Range& b) { return corners(Op::kMultiply, a, b); }

/// A range that holds the result of a plain operation for all operands in `a` and `b`.
inline Range range_of(Op op, const Range& a, Range b) {
  Int exact = 0;
  if (a.low == a.high && b.low == b.high && apply(op, a.low, b.low, exact) == nullptr) return {exact, exact};
  switch (op) {
    case Op::kAdd:
      return a + b;
    case Op::kSubtract:
      return a - b;
    case Op::kMultiply:
      return a * b;
    case Op::kDivide:
      if (b.low == 0 && b.high > 0) b.low = 1;
      return b.contains(0) ? kEverything : corners(op, a, b);
    case Op::kRemainder:
      if (a.low >= 0 && a.high < b.low) return a;
      return b.low >= 0 && b.high > 0 ? Range{0, b.high - 1} : kEverything;
    case Op::kPower:
      return a.low >= 0 && b.high >= 0 ? corners(op, a, {std::max<Int>(b.low, 0), b.high}) : kEverything;
    case Op::kMin:
    case Op::kMax:
      return corners(op, a, b);
    case Op::kAbs:
      return absolute(a);
    case Op::kSqrt:
      return {floor_sqrt(std::max<Int>(a.low, 0)), floor_sqrt(std::max<Int>(a.high, 0))};
    case Op::kGcd:
      return {a.contains(0) && b.contains(0) ? 0 : 1, std::max(absolute(a).high, absolute(b).high)};
    case Op::kBitAnd:
      return a.low < 0 || b.low < 0 ? kEverything : Range{0, std::min(a.high, b.high)};
    case Op::kBitOr:
    case Op::kBitXor:
      return a.low < 0 || b.low < 0 ? kEverything : Range{0, (a + b).high};
    case Op::kPrime:
      return {0, a.high >= 2};
    case Op::kNot:
      return {0, a.contains(0)};
    case Op::kLess:
      return {a.high < b.low, a.low < b.high};
    case Op::kLessEqual:
      return {a.high <= b.low, a.low <= b.high};
    default:
      return {0, !a.within(b).empty()};
  }
}

}  // namespace gavel::input
