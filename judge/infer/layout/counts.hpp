#pragma once

#include <vector>

#include "judge/infer/layout/layout.hpp"

namespace gavel::infer {

/// The first steps of a layout, and how far they take each sample.
struct PartialLayout {
  std::vector<Step> steps;
  std::vector<Cursor> cursors;
  std::vector<std::size_t> open;  ///< The steps that opened the blocks that are not yet closed.
  std::vector<Slot> slots;        ///< The values that a count can name here.
  double cost = 0;
};

/// A count, what it costs, and its value in each sample.
struct PricedCount {
  Count count;
  double cost = 0;
  std::vector<long> values;
};

/// The counts that could stand next, the cheapest first. `caution` weighs the risk that one fits by chance.
std::vector<PricedCount> counts_at(const PartialLayout& state, double caution);

}  // namespace gavel::infer
