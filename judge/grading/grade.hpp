#pragma once

#include <vector>

#include "judge/grading/scoring.hpp"

namespace gavel {

struct Submission {
  Source source;
  Coverage coverage = Coverage::decisive;
};

enum class Reuse : bool { no, yes };

/// Compiles the submissions and runs them on the tests, each run in a fresh process, on all the bench's jobs.
/// A submission that cannot be built gets a result that says why, and the others go on.
std::vector<SubmissionResult> grade(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                                    const std::vector<Submission>& submissions, Reuse reuse);

}  // namespace gavel
