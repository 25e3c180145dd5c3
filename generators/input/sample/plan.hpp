#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "generators/input/sample/forecast.hpp"

namespace gavel::input {

/// Something that a sample must meet, in the words of an error that says it could not.
struct Demand {
  const Node* site;  ///< where a walk finds out
  std::string text;
};

/// A later demand that the value of a field can make impossible.
struct Guard {
  const Demand* demand;
  const Expr* condition;  ///< or, for a graph, the condition under which it is never reached
  const Loop* graph;      ///< if set, its numbers of vertices and edges must fit together
  bool exact;             ///< all that it names is known once the field is
};

/// A bound on a sum over the rows of one loop, to be shared out among them.
struct Budget {
  const Demand* demand = nullptr;
  const Expr* spent = nullptr;  ///< the sum over the rows so far
  const Expr* term = nullptr;   ///< what one row adds to it
  /// `spent` and `rest` add up to within `limit`, or else to within what `outer` grants one of its rows.
  const Expr* rest = nullptr;
  Range limit;
  const Budget* outer = nullptr;
  std::size_t id = 0;
};

/// Whether the numbers of vertices and of edges can fit together in a graph of this kind.
bool graph_fits(const Graph& graph, const Range& vertices, const Range& edges);

/// What the sampler must look ahead to at each node, so that early values leave room for later ones.
class Plan {
 public:
  struct Step {
    std::vector<Guard> guards;           ///< of a field
    std::vector<const Budget*> budgets;  ///< that a loop shares out, or that a field draws on
    bool steady = false;                 ///< neither a field's bounds nor its pin change in its scope
    bool free = false;                   ///< a field is steady, and any value in its bounds will do
    bool may_fail = false;               ///< a row of a loop may have to be drawn again
    std::vector<const Node*> carried;    ///< what such a row changes for the rows after it
    bool prints_nothing = false;         ///< a loop has no text at any depth
  };

  Plan(const Format& format, const Wishes& wishes);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const Step& operator[](const Node& node) const { return steps_[node.id]; }
  std::size_t budgets() const { return budgets_.size(); }
  /// Whether the first try always makes a valid input.
  bool is_certain() const { return certain_; }
  bool has_relative_pins() const { return relative_pins_; }

 private:
  class Builder;

  std::vector<Step> steps_;
  std::deque<Demand> demands_;
  std::deque<Budget> budgets_;
  ExprPool pool_;
  bool certain_ = true;
  bool relative_pins_ = false;
};

}  // namespace gavel::input
