#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "judge/grading/evidence.hpp"
#include "judge/workflows/contestant/build_notes.hpp"
#include "judge/workflows/contestant/failing_case.hpp"
#include "judge/workflows/judge.hpp"

namespace gavel {

/// One run, with all that its author wants to see of it.
struct ShownRun {
  TestResult result;
  std::filesystem::path file;  ///< The input's file, if it has one.
  Blob input;
  TestOptions options;
  Evidence evidence;  ///< Its output and its answer are filled in whatever the verdict.
  std::optional<FailingCase> failing_case;
};

struct OwnSolutionResult {
  /// Its verdict is SKIP if no test has an answer and no run failed.
  SubmissionResult submission;
  std::optional<ShownRun> failure;   ///< The run that gave the verdict.
  std::vector<ShownRun> unanswered;  ///< The runs that ended well on tests with no answer.
  BuildNotes notes;
};

/// Takes out of the problem the tests for which nothing can give an answer, unless its scoring needs them.
std::vector<TestSpec> take_unanswered_tests(Problem& problem);

/// Judges the one file that `options` name, for its author, and runs it on the `unanswered` tests too.
OwnSolutionResult judge_own_solution(const PreparedProblem& prepared, const JudgeOptions& options,
                                     const std::vector<TestSpec>& unanswered);

}  // namespace gavel
