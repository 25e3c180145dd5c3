#pragma once

#include <cstddef>
#include <vector>

#include "generators/input/sample/survey.hpp"
#include "generators/input/shrink/table.hpp"

namespace gavel::input {

/// Takes some of the positions 0..n-1 out of one value n of a size. The rows at those positions go from
/// every loop that n counts, and values that point past them are renumbered.
struct Cut {
  enum class Style {
    kPlain,     ///< vertices are contracted into their neighbours, and a permutation keeps its order
    kMirrored,  ///< each choice is made the other way, and a permutation keeps its cycles
    kBare,      ///< nothing is renumbered: a k in 1..n may be a count, not a place
    kIsolated,  ///< vertices take their edges with them
    kMergedBack,
    kMergedOn,  ///< the values that go are added to the row before them, or after
    kCharged,   ///< their sum is taken off the single values beside n, such as a capacity
    kRaised,    ///< the values that stay go to their upper bounds, so that fewer still overflow
  };

  const Field* size;
  std::size_t row;  ///< which of its values
  Int from;
  Int count;
  Style style;
};

/// The styles that can differ for cuts of `size`, the most faithful first.
std::vector<Cut::Style> cut_styles(const Format& format, const Survey& survey, const Field& size);

/// The number of positions that one value of a size has, as far as they can be cut.
Int extent_of(const Survey& survey, const Table& table, const Field& size, std::size_t row);

/// Cuts as many of the positions as can go; false if none can. `draft` must be as `table` is.
bool apply_cut(const Format& format, const Survey& survey, const Table& table, Cut cut, Draft& draft);

}  // namespace gavel::input
