#include "judge/grading/grade.hpp"

#include <algorithm>
#include <deque>

#include "judge/grading/submission_grader.hpp"

namespace gavel {

Submission as_listed(const Problem& problem, const ExpectedSolution& solution) {
  const bool too_slow = solution.too_slow || std::ranges::count(solution.verdicts, Verdict::TLE) > 0;
  // Where missing the margin is only worth a warning in a package, that is not worth the wait.
  const bool measured = too_slow && (!problem.timing || problem.timing->strict);
  return {solution.source, solution.runs_until ? TestSelection::all : TestSelection::each_group,
          solution.runs_until.value_or(std::vector<Verdict>()),
          measured ? problem.timing.value_or(Timing()).margin : 1, false};
}

void grade(const PreparedProblem& prepared, const std::vector<Test>& tests,
           const std::vector<Submission>& submissions, Reuse reuse,
           const std::function<void(Graded)>& on_result, const std::stop_token& stop) {
  // A checker that does not compile is the problem's fault, and must not become each submission's CE.
  prepared.checker();
  CorePool& cores = prepared.runtime.cores;
  BackgroundTasks saving(cores.size());
  const SubmissionGrader::Shared shared{prepared, tests, reuse, stop, saving};
  std::deque<SubmissionGrader> graders;
  for (const Submission& submission : submissions) graders.emplace_back(shared, submission);
  prepared.progress.begin("judging", submissions.size() * tests.size());

  std::mutex handing_over;
  const auto work_on = [&](std::size_t index) {
    std::optional<Graded> graded = graders[index].work();
    if (!graded) return;
    graded->index = index;
    const std::scoped_lock lock(handing_over);
    if (!stop.stop_requested()) on_result(std::move(*graded));
  };
  // Each core takes a whole submission, which wastes no runs on tests that turn out to be skipped. When there
  // are no more, it helps with the others: first with those that need no waiting for a compiler.
  const std::size_t helpers = std::min(cores.size(), tests.size() * submissions.size() + 1) - 1;
  cores.for_each(graders.size() + helpers, [&](std::size_t task) {
    if (task < graders.size()) return work_on(task);
    for (const bool wait : {false, true}) {
      for (std::size_t index = 0; index < graders.size(); ++index) {
        if (wait || graders[index].is_built()) work_on(index);
      }
    }
  });
  saving.finish();
}

std::vector<SubmissionResult> grade(const PreparedProblem& prepared, const std::vector<Test>& tests,
                                    const std::vector<Submission>& submissions, Reuse reuse) {
  std::vector<SubmissionResult> results(submissions.size());
  grade(prepared, tests, submissions, reuse,
        [&](Graded graded) { results[graded.index] = std::move(graded.result); });
  return results;
}

}  // namespace gavel
