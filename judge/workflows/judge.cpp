#include "judge/workflows/judge.hpp"

#include <algorithm>

#include "judge/workflows/submissions.hpp"

namespace gavel {

std::vector<SubmissionResult> judge_submissions(Workbench& bench, const JudgeOptions& options) {
  std::vector<Submission> submissions;
  for (const Source& source : find_submissions(options.submissions)) {
    submissions.push_back({source, options.coverage});
  }
  // One file that is no program at all is a slip of the user's; among many it is a row like any other.
  if (submissions.size() == 1 && submissions[0].source.path == options.submissions[0]) {
    try {
      bench.toolchain.plan(submissions[0].source);
    } catch (const MissingToolchain&) {
      // Its result will say so.
    }
  }

  std::vector<Source> programs = tools_of(bench.problem);
  programs.insert(programs.begin(), submissions[0].source);
  bench.compile_ahead(programs);
  const Checker checker(bench);
  const TestSet set = build_tests(bench, checker);
  if (!set.faults.empty()) throw UserError(set.faults.front());
  return grade(bench, checker, set.tests, submissions, options.reuse);
}

}  // namespace gavel
