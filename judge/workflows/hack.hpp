#pragma once

#include "judge/search/hunt.hpp"
#include "judge/workflows/rivals.hpp"

namespace gavel {

struct HackResult {
  std::filesystem::path solution;
  std::filesystem::path against;  ///< Empty if there was no second program.
  Limits limits;                  ///< For the solution's language.
  HuntResult hunt;
  std::string recipe;          ///< The entry of gavel.yaml that makes the finding, or else the slowest input.
  std::filesystem::path file;  ///< Where the finding's input was saved.
  std::optional<SavedTest> saved;
};

/// Looks for a valid input of any size that breaks the solution, and saves it. `options.from` is not read.
HackResult hack_solution(const PreparedProblem& prepared, const StressOptions& options);

}  // namespace gavel
