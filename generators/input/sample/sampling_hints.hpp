#pragma once

#include <variant>
#include <vector>

#include "generators/arrays.hpp"
#include "generators/graphs.hpp"
#include "generators/input/language/grammar.hpp"
#include "generators/input/sample/geometry_shape.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/strings.hpp"
#include "generators/trees.hpp"

namespace gavel::input {

using Shape = std::variant<std::monostate, ArrayShape, StringShape, TreeShape, GraphShape, GeometryShape>;

/// How a value is drawn from the range that is left for it.
enum class Draw { kUniform, kHighest, kNearBounds, kAnyMagnitude };

/// How to sample one field, or the loop of one graph. A pin without `min` or `max` is a rule that the input
/// must meet. Everything else here is a preference, which gives way to the description.
struct SamplingHint {
  bool is_rule() const { return low != nullptr && !relative; }

  const Expr* low = nullptr;
  const Expr* high = nullptr;
  bool relative = false;  ///< The pin is in terms of `min` or `max`.
  const Pin* pin = nullptr;
  Shape shape;
  /// The words of a pin such as `add then ask`, which fill equal stretches of the rows in turn.
  std::vector<Int> phases;

  Draw draw = Draw::kUniform;
  Int cap = kHuge;
  /// If it is not 0, only this many values are used: those nearest zero, or the highest with `window_at_top`.
  Int window = 0;
  bool window_at_top = false;
};

/// Holds a SamplingHint for each node of a grammar.
class SamplingHints {
 public:
  explicit SamplingHints(const Grammar& grammar) : hints_(grammar.nodes.size()) {}
  /// Reads the pins of `recipe`, which must outlive this. Throws UserError.
  SamplingHints(const Grammar& grammar, const Recipe& recipe);

  SamplingHint& operator[](const Node& node) { return hints_[node.id]; }
  const SamplingHint& operator[](const Node& node) const { return hints_[node.id]; }

 private:
  std::vector<SamplingHint> hints_;
  ExprPool pool_;
};

}  // namespace gavel::input
