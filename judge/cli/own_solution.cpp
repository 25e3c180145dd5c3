#include "judge/cli/own_solution.hpp"

#include <algorithm>
#include <array>

#include "judge/formats/open.hpp"
#include "judge/formats/solution_problem.hpp"
#include "judge/report/contestant.hpp"
#include "judge/workflows/contestant/gdb.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel::cli {

Option options::gdb() {
  return {.name = "gdb", .help = "open gdb where the solution fails, outside the sandbox", .name_only = true};
}

Problem take_problem_of_solutions(const Arguments& arguments, Words& positional) {
  // A farm's workers open the problem by themselves, and find all its tests.
  if (arguments.has("farm")) return take_problem(arguments, positional, false);
  std::optional<Problem> stated;
  if (positional.size() == 1 && std::filesystem::is_regular_file(positional[0]) &&
      !names_problem(positional[0]))
    stated = stated_problem_of(positional[0], true);
  if (stated) return with_overrides(std::move(*stated), overrides_of(arguments));
  Problem problem = take_problem(arguments, positional, false);
  keep_tests_of({positional.begin(), positional.end()}, problem);
  return problem;
}

bool judges_own_solution(const Arguments& arguments, const Problem& problem, const JudgeOptions& options) {
  constexpr std::array kForGrading{"farm", "csv", "junit", "report", "feedback", "roster"};
  return options.submissions.size() == 1 && !names_problem(options.submissions[0]) &&
         !problem.output_only() &&
         std::ranges::none_of(kForGrading, [&](const char* option) { return arguments.has(option); });
}

Status judge_for_author(const Arguments& arguments, Problem problem, const JudgeOptions& options) {
  check_gdb_option(arguments);
  const std::vector<TestSpec> unanswered = take_unanswered_tests(problem);
  CommandContext context(arguments);
  const PreparedProblem prepared = context.prepare(std::move(problem));
  const OwnSolutionResult result = judge_own_solution(prepared, options, unanswered);
  context.bar.clear();
  report::print(arguments.has("json") ? report::json(result) : report::text(result));
  if (arguments.has("gdb") && result.failure)
    start_gdb(prepared, context.bar, lone_submission(options.submissions[0]), result.failure->input,
              result.failure->options);

  const SubmissionResult& submission = result.submission;
  if (submission.has_judge_error()) return Status::failure;
  // Like a search that compared nothing, a run with nothing to check against is no success.
  if (submission.verdict == Verdict::SKIP) return Status::usage;
  return submission.verdict == Verdict::AC ? Status::fine : Status::finding;
}

void check_gdb_option(const Arguments& arguments) {
  for (const std::string other : {"json", "watch"}) {
    if (arguments.has("gdb") && arguments.has(other))
      wrong_usage(arguments, "--gdb does not go with --" + other);
  }
}

bool start_gdb(const PreparedProblem& prepared, report::ProgressBar& bar, const Source& solution,
               const std::optional<Blob>& input, const TestOptions& options) {
  return open_in_gdb(prepared, solution, input, options, [&] {
    bar.clear();
    report::complain("",
                     "Starting gdb, with no sandbox and no limits. 'bt' shows the calls, and 'quit' leaves.");
  });
}

}  // namespace gavel::cli
