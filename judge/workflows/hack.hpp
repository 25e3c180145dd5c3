#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "judge/search/hack/large_input_source.hpp"
#include "judge/workflows/search_summary.hpp"

namespace gavel {

struct HackResult {
  SearchSummary summary;
  Limits limits;  ///< For the solution's language.
  LargeInputs large;
  Duration time{};
  std::optional<Finding> finding;
  std::string recipe;          ///< The entry of gavel.yaml that makes the finding, or else the slowest input.
  std::filesystem::path file;  ///< Where the finding's input was saved.
  std::optional<SavedTest> saved;
};

/// Looks for a valid input of any size that breaks the solution, and saves it. `options.from` is not read.
HackResult hack_solution(const PreparedProblem& prepared, const StressOptions& options);

}  // namespace gavel
