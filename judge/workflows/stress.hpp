#pragma once

#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "judge/search/stress/enumeration.hpp"
#include "judge/workflows/search_summary.hpp"

namespace gavel {

struct StressResult {
  SearchSummary summary;
  Duration time{};
  EnumeratedSet enumerated;                  ///< What passed in any run mode.
  EnumeratedSet fresh;                       ///< What passed in fresh processes.
  std::optional<std::size_t> few_generated;  ///< The different inputs, if the generators repeated themselves.
  std::optional<Finding> finding;            ///< It has been shrunk.
  std::size_t tokens_found = 0;              ///< In the input as it was found.
  std::filesystem::path file;                ///< Where the finding's input was saved.
  std::optional<SavedTest> saved;
  /// How each of the two programs was run in the end.
  std::vector<std::pair<std::filesystem::path, warm::RunMode>> modes;
};

/// Looks for an input that breaks the solution, shrinks it and saves it. The reference is compared with the
/// naive solver.
StressResult stress_test(const PreparedProblem& prepared, const StressOptions& options);

}  // namespace gavel
