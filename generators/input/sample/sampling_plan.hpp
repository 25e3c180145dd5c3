#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "generators/input/sample/interval_analysis.hpp"

namespace gavel::input {

/// A rule that a sample must meet. `text` names it in the error when no input is found.
struct Constraint {
  const Node* site;  ///< The node at which a walk tests it.
  std::string text;
};

/// A test of a later constraint, made while a field's value is picked, so that the value does not make that
/// constraint impossible.
struct ForwardCheck {
  const Constraint* constraint;
  /// The chosen value must leave this satisfiable. For a check on a structure, it means that this is not
  /// reached.
  const Expr* condition;
  /// If it is set, the check also passes when this graph or geometry can have its number of rows.
  const Loop* structure;
  bool exact;  ///< The condition can be evaluated exactly as soon as the field has its value.
};

/// A bound on a sum over the rows of one loop, as in `require sum(n) <= 10^5`. The sampler shares it out
/// among the rows.
struct SumBound {
  const Constraint* constraint = nullptr;
  const Expr* so_far = nullptr;  ///< The sum over the finished rows.
  const Expr* term = nullptr;    ///< What one row adds to the sum.
  /// The whole sum plus `rest` must lie in `limit`. If this loop is inside another that is summed, it must
  /// lie in the share that `outer` gives to the present row of that loop.
  const Expr* rest = nullptr;
  Range limit;
  const SumBound* outer = nullptr;
  std::size_t id = 0;
};

/// Whether the numbers of vertices and of edges can fit together in a graph of this kind.
bool graph_fits(const Graph& graph, const Range& vertices, const Range& edges);

/// What the sampler must look ahead to at each node, so that early values leave later ones possible. It is
/// worked out once for a grammar and its pins.
class SamplingPlan {
 public:
  struct NodePlan {
    std::vector<ForwardCheck> forward_checks;  ///< What a field's value must pass.
    /// The sums that a loop shares out, or that a field adds to.
    std::vector<const SumBound*> sum_bounds;
    bool invariant = false;            ///< Neither a field's bounds nor its pin change in its scope.
    bool free = false;                 ///< A field is invariant, and any value within its bounds is valid.
    bool may_fail = false;             ///< A row of this loop may have to be drawn again.
    std::vector<const Node*> carried;  ///< Their state is restored before a row is drawn again.
    bool prints_nothing = false;       ///< This loop has no text at any depth.
  };

  SamplingPlan(const Grammar& grammar, const SamplingHints& hints);
  SamplingPlan(const SamplingPlan&) = delete;
  SamplingPlan& operator=(const SamplingPlan&) = delete;

  const NodePlan& operator[](const Node& node) const { return nodes_[node.id]; }
  std::size_t sum_bounds() const { return sum_bounds_.size(); }
  /// Whether the first try always makes a valid input.
  bool is_certain() const { return certain_; }
  bool has_relative_pins() const { return relative_pins_; }

 private:
  class Builder;

  std::vector<NodePlan> nodes_;
  std::deque<Constraint> constraints_;
  std::deque<SumBound> sum_bounds_;
  ExprPool pool_;
  bool certain_ = true;
  bool relative_pins_ = false;
};

}  // namespace gavel::input
