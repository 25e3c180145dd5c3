#include "judge/grading/time_limit.hpp"

#include <algorithm>
#include <cmath>

#include "judge/grading/grade.hpp"
#include "judge/problem/pattern.hpp"

namespace gavel {

Duration derive_time_limit(const PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  std::vector<const ExpectedSolution*> timed;
  std::vector<Submission> submissions;
  std::vector<Source> programs = tools_of(problem);
  for (const ExpectedSolution& solution : problem.solutions) {
    if (solution.in_time_on.empty() || !prepared.builder.unavailable(solution.source).empty()) continue;
    timed.push_back(&solution);
    Submission& submission = submissions.emplace_back(as_listed(problem, solution));
    submission.overtime = 1;
    submission.until.push_back(Verdict::TLE);
    programs.push_back(solution.source);
  }
  if (timed.empty()) {
    throw UserError({problem.folder},
                    "the time limit depends on accepted solutions, and none can be run here",
                    "give --time-limit");
  }
  prepared.compile_ahead(programs);
  const TestSet& set = prepared.test_set();
  // The workflow meets the same faults, and reports them in its own way.
  if (!set.faults.empty()) return problem.limits.cpu;

  const std::vector<SubmissionResult> results = grade(prepared, set.tests, submissions, Reuse::yes);
  Duration slowest{};
  for (std::size_t index = 0; index < results.size(); ++index) {
    for (const TestResult& test : results[index].tests) {
      const auto applies = [&](const std::string& pattern) { return covers(pattern, test.name); };
      if (test.verdict != Verdict::TLE && std::ranges::any_of(timed[index]->in_time_on, applies))
        slowest = std::max(slowest, test.cpu);
    }
  }
  const Timing& timing = *problem.timing;
  const double steps = std::ceil(seconds(slowest) * timing.room / seconds(timing.step));
  return scaled(timing.step, std::max(1.0, steps));
}

}  // namespace gavel
