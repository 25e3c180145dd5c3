#pragma once

#include <iterator>
#include <map>
#include <optional>

#include "generators/input/language/range.hpp"

namespace gavel::input {

/// Of two values that may be missing or outside `range`, the one that is nearer to `value`.
inline std::optional<Int> nearer(Int value, std::optional<Int> below, std::optional<Int> above,
                                 const Range& range) {
  if (below && !range.contains(*below)) below.reset();
  if (above && !range.contains(*above)) above.reset();
  if (!below || !above) return below ? below : above;
  return Range{*below, value}.span() < Range{value, *above}.span() ? below : above;
}

/// A set of integers, kept as runs of consecutive ones, so that the nearest gap is found at once.
class RunSet {
 public:
  void clear() { runs_.clear(); }

  /// `value` must be absent.
  void insert(Int value) {
    Int last = value;
    auto next = runs_.upper_bound(value);
    if (next != runs_.end() && next->first - 1 == value) {
      last = next->second;
      next = runs_.erase(next);
    }
    if (next != runs_.begin() && std::prev(next)->second + 1 == value) {
      std::prev(next)->second = last;
    } else {
      runs_.emplace_hint(next, value, last);
    }
  }

  /// `value` must be present.
  void erase(Int value) {
    const auto run = std::prev(runs_.upper_bound(value));
    if (value < run->second) runs_.emplace(value + 1, run->second);
    if (run->first == value) {
      runs_.erase(run);
    } else {
      run->second = value - 1;
    }
  }

  /// The absent value of `range` that is nearest to `value`, which must lie in that range.
  std::optional<Int> nearest_absent(Int value, const Range& range) const {
    const auto next = runs_.upper_bound(value);
    if (next == runs_.begin() || std::prev(next)->second < value) return value;
    return nearer(value, std::prev(next)->first - 1, saturated(Op::kAdd, std::prev(next)->second, 1), range);
  }

 private:
  std::map<Int, Int> runs_;  ///< The first and the last value of each run.
};

}  // namespace gavel::input
