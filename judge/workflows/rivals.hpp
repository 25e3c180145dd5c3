#pragma once

#include <filesystem>
#include <optional>

#include "judge/search/search.hpp"
#include "judge/workflows/new_tests.hpp"

namespace gavel {

struct StressOptions {
  std::optional<Source> solution;  ///< By default the reference.
  std::optional<Source> against;   ///< By default the reference, unless that is the solution.
  std::filesystem::path from;      ///< Try this input, and no others.
  SearchOptions search;
  bool save = false;  ///< Add the finding to the problem's tests.
};

/// A solution and the program that it is held against, compiled.
struct Rivals {
  const Program& solution;
  const Program* against = nullptr;

  std::filesystem::path solution_path() const { return solution.plan->path; }
  std::filesystem::path against_path() const { return against == nullptr ? "" : against->plan->path; }

  /// Saves the input among the findings, under the name of the program that failed on it. If that cannot be
  /// done, it warns and returns no path, so that the finding is still shown.
  std::filesystem::path save_finding(const Finding& finding, Progress& progress) const;
  /// Adds the input to the problem's tests, if it is the solution that failed on it.
  std::optional<SavedTest> save_as_test(const PreparedProblem& prepared, const Finding& finding,
                                        const std::optional<Origin>& origin) const;
};

/// Compiles the two, and what a search needs beside them. The reference is held against `for_reference`.
Rivals prepare_rivals(const PreparedProblem& prepared, const StressOptions& options,
                      const std::optional<Source>& for_reference);

/// Throws the UserError for a search that compared nothing.
[[noreturn]] void refuse_barren_search(const Problem& problem);

}  // namespace gavel
