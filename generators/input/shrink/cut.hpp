#pragma once

#include <cstddef>
#include <vector>

#include "generators/input/sample/field_roles.hpp"
#include "generators/input/shrink/input_table.hpp"

namespace gavel::input {

/// Removes the positions from..from+count-1 from one value n of a size. Every loop that n counts loses the
/// rows at those positions, and values that point past them are renumbered.
struct Cut {
  enum class Style {
    /// Vertices are contracted into their neighbours, and a permutation keeps its relative order.
    kPlain,
    /// Each arbitrary choice of kPlain is made the other way, and a permutation keeps its cycles.
    kMirrored,
    /// Values stay as they are, since a k in 1..n may be a count and not a position.
    kNoRenumbering,
    kIsolated,    ///< Vertices are removed with their edges.
    kMergedBack,  ///< The removed values are added to the row before them.
    kMergedOn,    ///< The removed values are added to the row after them.
    /// The sum of the removed values is subtracted from the single values beside n, such as a capacity.
    kSubtracted,
    /// The remaining values go to their upper bounds, so that fewer of them still cause an overflow.
    kRaised,
  };

  const Field* size;
  std::size_t row;  ///< Which of the size's values, if it is inside a loop.
  Int from;
  Int count;
  Style style;
};

/// The styles that can give different results for `size`. Those that change the input least come first.
std::vector<Cut::Style> cut_styles(const Grammar& grammar, const FieldRoles& roles, const Field& size);

/// The number of positions of one value of a size, or 0 if it is already at its lower bound.
Int extent_of(const FieldRoles& roles, const InputTable& table, const Field& size, std::size_t row);

/// Cuts as many of the positions as the lower bound allows, and returns false if that is none. `edited` must
/// have been reset to `table`.
bool apply_cut(const Grammar& grammar, const FieldRoles& roles, const InputTable& table, Cut cut,
               TableEdits& edited);

}  // namespace gavel::input
