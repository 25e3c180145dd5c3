#pragma once

#include <exception>
#include <functional>
#include <stop_token>
#include <vector>

#include "judge/grading/scoring.hpp"

namespace gavel {

struct Submission {
  Source source;  ///< A file, a folder, or a text that is only in memory.
  TestSelection selection = TestSelection::decisive;
  std::vector<Verdict> until;  ///< As in SkipRule.
  /// A late run goes on to at least this many times the limit, to show by how much it misses.
  double overtime = 1;
  bool transcribed = true;  ///< Its first failing dialogue is repeated, for a transcript.
  Bytes returned_output;    ///< How much of each run's output its result holds.
  bool stored = true;       ///< Its results go into the cache, for later commands to reuse.
};

/// How one of the problem's own solutions is run to see that it gets what it should.
Submission as_listed(const Problem& problem, const ExpectedSolution& solution);

/// Whether results that are in the cache stand for new runs.
enum class Reuse : bool { no, yes };

/// The result of one submission of a batch.
struct Graded {
  std::size_t index = 0;  ///< Its place among the submissions.
  SubmissionResult result;
  /// The first failure of the machine or of Gavel that it met, if any. The result has that as JE.
  std::exception_ptr failure;
};

/// Compiles the submissions and runs them on the tests, each run in a fresh process, on all the runtime's
/// cores. Whatever goes wrong with one submission becomes its result, and the others go on.
///
/// `on_result` is given each result as soon as it is ready, one at a time. After a request on `stop`, running
/// programs are killed and no more results are handed over.
void grade(const PreparedProblem& prepared, const std::vector<Test>& tests,
           const std::vector<Submission>& submissions, Reuse reuse,
           const std::function<void(Graded)>& on_result, const std::stop_token& stop = {});

/// The same, with all the results at the end, in the order of the submissions.
std::vector<SubmissionResult> grade(const PreparedProblem& prepared, const std::vector<Test>& tests,
                                    const std::vector<Submission>& submissions, Reuse reuse);

}  // namespace gavel
