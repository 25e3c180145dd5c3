#pragma once

#include <vector>

#include "judge/grading/scoring.hpp"

namespace gavel {

struct Submission {
  Source source;
  Coverage coverage = Coverage::decisive;
  std::vector<Verdict> until;  ///< As in SkipRule.
  /// A late run goes on to at least this times the limit, to show by how much it misses.
  double patience = 1;
  bool transcribed = true;  ///< Its first failing dialogue is repeated, for a transcript.
};

/// How one of the problem's own solutions is run to see that it gets what it should.
Submission as_listed(const Problem& problem, const ExpectedSolution& solution);

enum class Reuse : bool { no, yes };

/// Compiles the submissions and runs them on the tests, each run in a fresh process, on all the bench's jobs.
/// A submission that cannot be built gets a result that says why, and the others go on.
std::vector<SubmissionResult> grade(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                                    const std::vector<Submission>& submissions, Reuse reuse);

}  // namespace gavel
