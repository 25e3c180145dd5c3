#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generators/input/sample/sampling_plan.hpp"
#include "generators/input/validate/walker.hpp"
#include "generators/random.hpp"

namespace gavel::input {

/// Picks single values that follow the hints and leave the rest of the input possible.
class ValuePicker {
 public:
  /// The values that a field may have, and those among them that its hint prefers.
  struct Candidates {
    Range possible;
    Range preferred;
  };

  /// `walker` knows which distinct values are taken; it may be null.
  ValuePicker(const Grammar& grammar, WalkState& state, const SamplingHints& hints, const SamplingPlan& plan,
              const Walker* walker);

  /// Works out what each bounded sum over a loop may come to. The loop's count must be known.
  void enter(const Loop& loop);
  /// Gives the present row its share of each of those sums.
  void begin_row(const Loop& loop);

  /// Narrows `allowed` by the field's pin and its shares of sums. `possible` is empty if no value is left.
  Candidates candidates(const Field& field, const Range& allowed);
  Int draw(const Field& field, const Range& range);
  bool fits(const Field& field, Int value) { return can_be(field, {value, value}, true); }
  /// A value that passes the forward checks: `first` if it does, and otherwise a preferred one if there is
  /// any.
  std::optional<Int> choose(const Field& field, const Candidates& candidates, Int first);
  /// A range that holds all the values that a field will have in its scope.
  Range hull_in_scope(const Field& field);
  /// The analysis of what lies ahead, as seen from just before `node`.
  IntervalAnalysis& intervals_at(const Node& node) {
    intervals_.move_to(&node);
    return intervals_;
  }

  Random random{0};
  /// While this is set, all preferences but the caps are ignored.
  bool relaxed = false;
  /// This serves as a measure of time that is the same on every machine.
  std::uint64_t values_tried = 0;
  /// The constraint that last ruled out a value, for the error message.
  const Constraint* last_conflict = nullptr;

 private:
  /// What a bounded sum may come to, or what one row may add to it.
  struct SumRange {
    Range possible;
    Range even;  ///< The part of `possible` that gives all rows about the same share.
  };

  struct SumProgress {
    Range term;
    SumRange total;
    SumRange row;
    Range varied;  ///< A range for this row's term that is centred on its even share.
  };

  const Range& wanted(const Field& field, const SumBound& sum_bound) const;
  bool can_be(const Field& field, const Range& values, bool with_preferences);
  bool passes(const ForwardCheck& check, const Field& field, const Range& values);
  Range trim(const Field& field, Range range, bool with_preferences);
  std::optional<Int> search(const Field& field, const Candidates& candidates, Int first,
                            bool with_preferences);

  WalkState& state_;
  const SamplingHints& hints_;
  const SamplingPlan& plan_;
  const Walker* walker_;
  IntervalAnalysis intervals_;
  std::vector<SumProgress> sums_;
};

}  // namespace gavel::input
