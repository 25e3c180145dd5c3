#include "judge/workflows/judge.hpp"

#include "judge/cli/own_solution.hpp"
#include "judge/cli/report_files.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/given_tests.hpp"
#include "judge/formats/open.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/report/farm_views.hpp"
#include "judge/report/html.hpp"
#include "judge/report/tables.hpp"

namespace gavel::cli {
namespace {

Status worst_status(const std::vector<SubmissionResult>& results) {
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

/// Uses what `--tests` names, and the further files of tests that a shell has put among the `submissions`.
void use_tests_of(const Arguments& arguments, bool described, Words& submissions, Problem& problem) {
  const Words given = arguments.all("tests");
  std::vector<std::filesystem::path> paths(given.begin(), given.end());
  std::erase_if(submissions, [&](const std::string& word) {
    if (!names_test_file(word, problem)) return false;
    paths.emplace_back(word);
    return true;
  });
  use_given_tests(paths, described, problem);
}

Status present(const Arguments& arguments, const JudgeResult& result) {
  if (arguments.has("detach")) {
    const report::Queued queued{result.batch};
    report::print(arguments.has("json") ? report::json(queued) : report::text(queued));
    return Status::fine;
  }
  Status status = worst_status(result.submissions);
  // One file that cannot be written must not cost the others, or the table.
  const auto save = [&](const char* option, const std::function<std::string()>& make) {
    try {
      write_report_file(arguments, option, make);
    } catch (const std::system_error& error) {
      report::complain("gavel: ", error.what() + std::string("; --resume writes it without judging again"));
      status = Status::failure;
    }
  };
  // Files first: a reader that closes the pipe must not cost the marks.
  save("csv", [&] { return report::csv(result.submissions); });
  save("junit", [&] { return report::junit(result.submissions); });
  save("report", [&] { return report::html(result.submissions, result.context); });
  show(arguments, result.submissions);
  return status;
}

Status run_judge(const Arguments& arguments) {
  Words rest = arguments.positional;
  if (rest.empty()) wrong_usage(arguments, "name a submission");
  if (arguments.has("detach") && !arguments.has("farm")) wrong_usage(arguments, "--detach needs --farm");
  const Words written = check_report_files(arguments);
  const auto tests = arguments.text("tests");
  const bool flags_suffice = tests && !describes_problem(".");
  Problem problem =
      tests ? take_problem(arguments, rest, flags_suffice) : take_problem_of_solutions(arguments, rest);
  const bool has_folder = !flags_suffice || rest != arguments.positional;
  if (tests) use_tests_of(arguments, has_folder, rest, problem);
  if (rest.empty()) wrong_usage(arguments, "name a submission after the problem");
  for (const std::string& hand_ins : rest) leave_out_tests_in(hand_ins, problem);

  JudgeOptions options{{rest.begin(), rest.end()},
                       arguments.has("all") ? TestSelection::all : TestSelection::decisive,
                       arguments.has("resume") ? Reuse::yes : Reuse::no,
                       arguments.has("report")};
  options.build = build_kind(arguments);
  if (judges_own_solution(arguments, problem, options))
    return judge_for_author(arguments, std::move(problem), options);
  if (arguments.has("gdb")) wrong_usage(arguments, "--gdb takes one source, and no file of results");
  if (const auto url = arguments.text("farm")) {
    if (arguments.has("debug")) wrong_usage(arguments, "--debug does not go with --farm");
    farm::ProblemArguments origin{has_folder ? problem.folder : "", overrides_of(arguments),
                                  options.submissions};
    origin.left_out.insert(origin.left_out.end(), written.begin(), written.end());
    options.farm = {*url, std::move(origin), arguments.has("detach")};
  }
  return present(arguments, work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
                   return judge_submissions(prepared, options);
                 }));
}

}  // namespace

Command judge_command() {
  return {"judge",
          "Run submissions on a problem's tests and give their verdicts",
          "problems/profit solution.cpp",
          {"[PROBLEM] SUBMISSION..."},
          options::all_of({{{"tests", "PATH", "use the tests of this folder or zip, or this input", true},
                            {"all", "", "also run the tests that can change no verdict or score"},
                            {"resume", "", "reuse earlier results, or collect a farm's batch"},
                            options::csv(),
                            options::junit(),
                            options::report(),
                            watch_option(),
                            options::debug(),
                            options::gdb(),
                            {"farm", "URL", "run on the workers of this PostgreSQL database"},
                            {"detach", "", "leave the batch on the farm, for --resume to collect"}},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_judge};
}

}  // namespace gavel::cli
