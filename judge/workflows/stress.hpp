#pragma once

#include <filesystem>
#include <optional>

#include "judge/workflows/rivals.hpp"

namespace gavel {

struct StressResult {
  std::filesystem::path solution;
  std::filesystem::path against;  ///< Empty if there was no second program.
  SearchResult search;            ///< Its finding has been shrunk.
  std::size_t tokens_found = 0;   ///< In the input as it was found.
  std::filesystem::path file;     ///< Where the finding's input was saved.
  std::optional<SavedTest> saved;
  /// How each of the two programs was run in the end.
  std::vector<std::pair<std::filesystem::path, warm::RunMode>> ways;
};

/// Looks for an input that breaks the solution, shrinks it and saves it. The reference is held against the
/// naive solver.
StressResult stress_test(const PreparedProblem& prepared, const StressOptions& options);

}  // namespace gavel
