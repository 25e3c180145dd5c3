#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/search/mutate/mutation.hpp"
#include "judge/workflows/search_summary.hpp"

namespace gavel {

struct MutateOptions {
  std::size_t mutants = 0;       ///< At most so many, spread evenly over the source.
  std::optional<Duration> time;  ///< For the search on each survivor. By default it depends on their number.
  std::uint64_t cases = UINT64_MAX;  ///< The most small inputs, and the most large ones, for each survivor.
  std::uint64_t seed = 0;
  bool save = false;  ///< Add an input for each gap to the tests.
};

/// An input that the tests lack, and the mutants that pass the tests but fail on it.
struct Gap {
  std::vector<Change> changes;
  Finding finding;  ///< What the first of them does.
  std::filesystem::path file;
  std::string recipe;  ///< The entry of gavel.yaml that makes the input, if it is large.
  std::optional<SavedTest> saved;
};

struct MutateResult {
  std::filesystem::path reference;
  std::size_t tests = 0;
  std::size_t mutants = 0;  ///< Those that compile, to another program than the reference.
  std::size_t killed = 0;   ///< By the tests.
  std::size_t untried = 0;  ///< Further changes, for which `MutateOptions::mutants` left no room.
  std::vector<Gap> gaps;
  std::vector<Change> undistinguished;  ///< Survivors on which no difference from the reference was found.
  bool searched = false;                ///< False if the problem gives no way to make inputs.
  Duration time{};
  std::vector<Change> unjudged;  ///< No test rejects these, but the checker failed on their output.
  std::string checker_failure;   ///< Its message on one of them.
  SearchSummary summary;         ///< Of the searches on the undistinguished survivors, taken together.
  std::size_t unsearched = 0;    ///< Those among them that ran on no input, or on none near the bounds.

  /// Whether it is fair to say that the tests have no gap, if none was found.
  bool conclusive() const {
    return unjudged.empty() &&
           (undistinguished.empty() || (unsearched == 0 && summary.totals.unanswered == 0));
  }
};

/// Runs small changes of the reference on the tests, and looks for inputs that expose those that pass.
MutateResult mutate_reference(const PreparedProblem& prepared, const MutateOptions& options);

}  // namespace gavel
