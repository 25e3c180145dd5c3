#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "generators/input/validate/run_set.hpp"

namespace gavel::input {

/// Counts the values of an array in which each value of a range must occur a certain number of times.
class Occurrences {
 public:
  /// Starts an array of `size` values. Returns false if no array of that size meets the rule.
  bool reset(const Range& values, const Range& times, std::size_t size) {
    counts_.clear();
    added_.clear();
    enough_.clear();
    full_.clear();
    values_ = values;
    times_ = {std::max<Int>(times.low, 0), times.high};
    size_ = size;
    const Int kinds = values.empty() ? 0 : static_cast<Int>(std::min<UInt>(values.span(), UINT64_MAX)) + 1;
    missing_ = saturated(Op::kMultiply, kinds, times_.low);
    return missing_ <= size_ && size_ <= saturated(Op::kMultiply, kinds, times_.high);
  }

  /// Takes back the values past the first `size`, which a row that is drawn again has left.
  void keep_first(std::size_t size) {
    for (; added_.size() > size; added_.pop_back()) {
      const Int count = counts_[added_.back()]--;
      if (count <= times_.low) ++missing_;
      if (count == times_.low) enough_.erase(added_.back());
      if (count == times_.high) full_.erase(added_.back());
    }
  }

  /// The value of `range` that may come next and is nearest to `value`, which must lie in that range.
  std::optional<Int> nearest_allowed(Int value, const Range& range) const {
    const bool no_room = missing_ >= size_ - static_cast<Int>(added_.size());
    return (no_room ? enough_ : full_).nearest_absent(value, range);
  }

  /// `value` must be allowed.
  void add(Int value) {
    const Int count = ++counts_[value];
    added_.push_back(value);
    if (count <= times_.low) --missing_;
    if (count == times_.low) enough_.insert(value);
    if (count == times_.high) full_.insert(value);
  }

  bool is_full(Int value) const { return full_.nearest_absent(value, kEverything) != value; }
  /// The least value that has not occurred often enough.
  Int first_missing() const { return enough_.nearest_absent(values_.low, values_).value_or(values_.low); }
  const Range& times() const { return times_; }

 private:
  std::map<Int, Int> counts_;
  std::vector<Int> added_;
  RunSet enough_;
  RunSet full_;
  Range values_;
  Range times_;
  Int size_ = 0;
  Int missing_ = 0;  ///< How many more values it takes for each to have occurred often enough.
};

}  // namespace gavel::input
