#pragma once

#include <optional>

#include "judge/search/hack/large_input_source.hpp"
#include "judge/search/loop/search_loop.hpp"

namespace gavel {

struct HackSearchResult {
  SearchTotals totals;
  LargeInputs large;
  bool exhaustive = false;  ///< Every possible input has passed in fresh processes.
  Duration time{};
  std::optional<Finding> finding;     ///< Confirmed, and shrunk if a small input shows the same.
  std::optional<SeededInput> seeded;  ///< What makes the finding's input, if that is large.
};

/// Looks for an input of any size on which the target's solution fails, for `time`: among small ones as
/// `stress_search` does, and among large ones guided by their cost and by `thresholds`. `options.cases`
/// bounds the small and the large ones each. The options' deadline is not read. Throws UserError if the
/// problem gives no way to make inputs.
HackSearchResult hack_search(StressTarget& target, const std::vector<std::int64_t>& thresholds, Duration time,
                             const SearchOptions& options);

/// Whether there is a description or a generator to make inputs from.
bool can_make_inputs(const Problem& problem);

}  // namespace gavel
