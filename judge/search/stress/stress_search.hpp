#pragma once

#include <optional>

#include "judge/search/loop/search_loop.hpp"
#include "judge/search/stress/enumeration.hpp"

namespace gavel {

struct StressSearchResult {
  SearchTotals totals;
  std::optional<Finding> finding;  ///< Confirmed, but not yet shrunk.
  EnumeratedSet enumerated;        ///< What passed in any run mode.
  EnumeratedSet fresh;             ///< What passed in fresh processes.
  /// How many different inputs the generator programs made, if they did little but repeat themselves.
  std::optional<std::size_t> few_generated;
};

/// Looks for an input on which the target's solution fails: by enumerating and sampling its description, with
/// at most `largest` values in a sample, with the problem's `stress` generators, and from what the options'
/// learner learns. Unless a number of cases is asked for, it ends once every possible input has passed in
/// fresh processes. Throws UserError if there is neither a description nor a generator.
StressSearchResult stress_search(StressTarget& target, SearchOptions options,
                                 std::uint64_t largest = UINT64_MAX);

/// Whether the description allows inputs on which a run costs more than starting the programs.
bool has_costly_sizes(const StressTarget& target, const input::StopCondition& stop);

}  // namespace gavel
