#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "generators/input/language/range_arithmetic.hpp"
#include "generators/input/sample/sampling_hints.hpp"
#include "generators/input/validate/walk_state.hpp"

namespace gavel::input {

/// Computes a range that holds every value which an expression can still take, from some point in a walk. A
/// variable before that point has its value in the state. One after it may be anywhere in its bounds and its
/// pin.
class IntervalAnalysis {
 public:
  IntervalAnalysis(const Grammar& grammar, const WalkState& state, const SamplingHints& hints);

  /// Moves the point of view to just before `node`, or to the start of the walk if that is null.
  void move_to(const Node* node);
  /// Moves the point of view to a field or a loop, and assumes that it has one of `values`. With
  /// `with_preferences`, it also assumes that later fields follow their relative pins, such as `max`,
  /// although those may give way.
  void assume(const Node& node, const Range& values, bool with_preferences);

  Range range(const Expr* expr);
  Range range(const Field& field) { return variable(field); }

  bool can_hold(const Expr* condition) {
    const Range values = range(condition);
    return values.low != 0 || values.high != 0;
  }
  bool must_hold(const Expr* condition) { return !range(condition).contains(0); }

 private:
  struct CachedRange {
    std::uint64_t epoch = 0;
    Range range;
  };

  void find_field_hulls(const Grammar& grammar);
  bool find_set_hulls(const Grammar& grammar);
  Range variable(const Node& node);
  Range range_ahead(const Node& node);
  Range field_ahead(const Field& field);
  Range aggregate(const Aggregate& aggregate);
  Range element(const Expr& expr);
  Range truth(const Expr* condition);

  const WalkState& state_;
  const SamplingHints& hints_;
  std::vector<CachedRange> cache_;
  std::vector<Range> hulls_;
  std::uint64_t epoch_ = 1;
  std::size_t position_ = 0;
  const Node* assumed_node_ = nullptr;
  Range assumed_values_;
  bool with_preferences_ = false;
};

}  // namespace gavel::input
