#include "judge/workflows/judge.hpp"

#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/plain_tests.hpp"

namespace gavel::cli {
namespace {

Status status_of(const std::vector<SubmissionResult>& results) {
  Status status = Status::fine;
  for (const SubmissionResult& result : results) {
    if (result.verdict != Verdict::AC)
      status = std::max(status, result.verdict == Verdict::JE ? Status::failure : Status::finding);
    for (const TestResult& test : result.tests) {
      if (test.verdict == Verdict::JE) status = Status::failure;
    }
  }
  return status;
}

Status run_judge(const Arguments& arguments) {
  Words rest = arguments.positional;
  if (rest.empty()) wrong_usage(arguments, "name a submission");
  const auto tests = arguments.text("tests");
  Problem problem = take_problem(arguments, rest, tests && !describes_problem("."));
  if (rest.empty()) wrong_usage(arguments, "name a submission after the problem");
  if (tests) {
    problem.tests = plain_tests(*tests);
    if (problem.tests.empty()) throw UserError({*tests}, "this folder has no NAME.in files");
    for (TestSpec& test : problem.tests) test.foreign = true;
  }
  const JudgeOptions options{{rest.begin(), rest.end()},
                             arguments.has("all") ? Coverage::all : Coverage::decisive,
                             arguments.has("resume") ? Reuse::yes : Reuse::no};
  const auto results = work_on(std::move(problem), arguments,
                               [&](Workbench& bench) { return judge_submissions(bench, options); });
  show(arguments, results);
  return status_of(results);
}

}  // namespace

Command judge_command() {
  return {"judge",
          "Run submissions on a problem's tests and give their verdicts",
          "problems/profit solution.cpp",
          {"[PROBLEM] SUBMISSION..."},
          options::all_of({{{"tests", "DIR", "use the NAME.in and NAME.ans files of this folder"},
                            {"all", "", "run the tests that can change neither verdict nor score too"},
                            {"resume", "", "reuse the results of earlier runs"}},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_judge};
}

}  // namespace gavel::cli
