#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/search/loop/search_totals.hpp"
#include "judge/search/undefined/undefined_search.hpp"
#include "judge/workflows/program_pair.hpp"

namespace gavel {

/// What a search did, and all else that limits what may be concluded if it found nothing.
struct SearchSummary {
  SearchTotals totals;
  std::filesystem::path against;  ///< Empty if there was no second program.
  bool same_program = false;      ///< The second program has the solution's source.
  bool checker_is_program = false;
  bool interactive_or_multi_pass = false;  ///< Solutions do not simply print an answer.
  /// The inputs were not meant to approach the bounds, or there are no others.
  bool bounds_irrelevant = false;
  std::string inferred;  ///< The description, if it was inferred.
  std::string pins;      ///< What narrowed the bounds, or nothing.
  std::size_t tests_with_own_options =
      0;                                 ///< Tests that are run or checked otherwise than these inputs were.
  bool gives_points = false;             ///< Accepted outputs may differ in worth.
  std::filesystem::path undefined_file;  ///< Where the input of `totals.undefined` was saved.
  SanitizedRuns sanitized;               ///< Of the solution. The search has taken over any finding.
  std::filesystem::path sanitized_file;  ///< Where the input of `sanitized.undefined` was saved.
  std::vector<std::string> sample_caveats;  ///< How the programs fail the samples.
  /// The next three are about a finding from an inferred description.
  std::string failed_sample;  ///< Such as "the test 2", if that is its input.
  std::vector<std::string> unchecked_guarantees;
  std::vector<std::string> unlike_samples;  ///< What holds of all the samples and not of its input.

  /// Whether there is a particular reason to doubt that the input of a finding is valid.
  bool doubts_finding() const {
    return failed_sample.empty() && !(unchecked_guarantees.empty() && unlike_samples.empty());
  }

  /// Whether outputs were compared with those of another program.
  bool compared() const { return !against.empty() && !same_program; }
};

/// The part of the summary that does not depend on the programs.
SearchSummary summary_of(const PreparedProblem& prepared, SearchTotals totals);

/// Summarises a search of `stress` or `hack`. If it found nothing, this throws UserError unless that means
/// something: if no input ran, if no program printed anything, if the second program is never sound, or if
/// the checker accepts anything.
SearchSummary conclude_search(StressTarget& target, const ProgramPair& pair, const input::Recipe& pins,
                              SearchTotals totals, bool found);

}  // namespace gavel
