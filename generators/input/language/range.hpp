#pragma once

#include <algorithm>

#include "generators/input/language/arithmetic.hpp"

namespace gavel::input {

/// The integers low..high.
struct Range {
  Int low = 0;
  Int high = 0;

  bool empty() const { return low > high; }
  bool contains(Int value) const { return low <= value && value <= high; }
  Range within(const Range& other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  /// The range must not be empty.
  Int nearest(Int value) const { return std::clamp(value, low, high); }
  /// The part of this range that is in `other`, or else the value of `other` that is nearest to it.
  Range moved_into(const Range& other) const { return {other.nearest(low), other.nearest(high)}; }
  /// At most `width` values, as near to zero as they can be.
  Range window(Int width) const {
    if (span() < static_cast<UInt>(width)) return *this;
    const Int first = std::clamp(-((width - 1) / 2), low, high - (width - 1));
    return {first, first + (width - 1)};
  }
  /// Grows this range until it holds `other` too.
  void extend(const Range& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
  UInt span() const { return static_cast<UInt>(high) - static_cast<UInt>(low); }
};

inline constexpr Range kEverything{-kHuge, kHuge};

}  // namespace gavel::input
