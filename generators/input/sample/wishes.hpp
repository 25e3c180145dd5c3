#pragma once

#include <variant>
#include <vector>

#include "generators/arrays.hpp"
#include "generators/graphs.hpp"
#include "generators/input/language/format.hpp"
#include "generators/input/sample/recipe.hpp"
#include "generators/strings.hpp"
#include "generators/trees.hpp"

namespace gavel::input {

using Shape = std::variant<std::monostate, ArrayShape, StringShape, TreeShape, GraphShape>;

/// How a value is drawn from the range that is left for it.
enum class Draw { kUniform, kHighest, kNearBounds, kAnyMagnitude };

/// What is asked of one field, or of the loop of one graph. A pin of plain numbers is a rule; all the rest
/// gives way to the description.
struct Wish {
  bool is_rule() const { return low != nullptr && !relative; }

  const Expr* low = nullptr;
  const Expr* high = nullptr;
  bool relative = false;  ///< the pin is in terms of `min` and `max`
  const Pin* pin = nullptr;
  Shape shape;

  Draw draw = Draw::kUniform;
  Int cap = kHuge;
  Int window = 0;  ///< if not 0, only so many values are used: those nearest zero, or else the highest
  bool window_at_top = false;
};

/// A wish for each node of a format.
class Wishes {
 public:
  explicit Wishes(const Format& format) : wishes_(format.nodes.size()) {}
  /// `recipe` must outlive this. Throws UserError.
  Wishes(const Format& format, const Recipe& recipe);

  Wish& operator[](const Node& node) { return wishes_[node.id]; }
  const Wish& operator[](const Node& node) const { return wishes_[node.id]; }

 private:
  std::vector<Wish> wishes_;
  ExprPool pool_;
};

}  // namespace gavel::input
