#pragma once

#include "generators/input/sample/interval_analysis.hpp"

namespace gavel::input {

/// The most bytes in a sampled input.
inline constexpr UInt kMostBytes = UInt{1} << 30;

/// Throws the UserError which says that `node` takes an input past kMostBytes.
[[noreturn]] void refuse_size(const Grammar& grammar, const Node& node);

/// Throws UserError if even the smallest input that the bounds and the pins allow has more than kMostBytes.
void refuse_if_always_too_large(const Grammar& grammar, const SamplingHints& hints);

/// Whether a loop has no text at any depth, so that its rows only test conditions and count.
bool prints_nothing(const Loop& loop);

/// A lower bound on the rows of all the loops inside one run of `loop`, which is about to start.
Int least_inner_rows(const Loop& loop, const NodeState& run, IntervalAnalysis& intervals);

}  // namespace gavel::input
