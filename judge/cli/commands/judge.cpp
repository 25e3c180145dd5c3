#include "judge/workflows/judge.hpp"

#include <algorithm>

#include "judge/cli/contests.hpp"
#include "judge/cli/own_solution.hpp"
#include "judge/cli/report_files.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/given_tests.hpp"
#include "judge/formats/open.hpp"
#include "judge/formats/open_contest.hpp"
#include "judge/problem/plain_tests.hpp"
#include "judge/report/contest_views.hpp"
#include "judge/report/farm_views.hpp"
#include "judge/report/feedback_page.hpp"
#include "judge/report/html.hpp"
#include "judge/report/tables.hpp"
#include "judge/system/new_files.hpp"
#include "judge/workflows/contest/single_problem.hpp"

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

/// Writes the files of results. One that cannot be written must not cost the others, or the table.
class ResultFiles {
 public:
  explicit ResultFiles(const Arguments& arguments) : arguments_(arguments) {}

  void save(const char* option, const std::function<std::string()>& make) {
    attempt([&] { write_report_file(arguments_, option, make); });
  }

  void save_feedback(const std::vector<StudentFeedback>& pages) {
    const auto folder = arguments_.text("feedback");
    if (!folder) return;
    NewFiles files;
    const Words names = feedback_file_names(pages);
    for (std::size_t index = 0; index < pages.size(); ++index)
      files[names[index]] = {[&page = pages[index]] { return Blob(report::feedback_page(page)); }};
    attempt([&] { write_files(*folder, files); });
  }

  Status status = Status::fine;

 private:
  void attempt(const std::function<void()>& write) {
    try {
      write();
    } catch (const std::system_error& error) {
      report::complain("gavel: ", error.what() + std::string("; --resume writes it without judging again"));
      status = Status::failure;
    }
  }

  const Arguments& arguments_;
};

Status present(const Arguments& arguments, const HandInsResult& all) {
  const JudgeResult& result = all.judged;
  if (arguments.has("detach")) {
    const report::Queued queued{result.batch};
    report::print(arguments.has("json") ? report::json(queued) : report::text(queued));
    return Status::fine;
  }
  // Files first: a reader that closes the pipe must not cost the marks.
  ResultFiles files(arguments);
  files.save("csv", [&] { return report::csv(result.submissions); });
  files.save("junit", [&] { return report::junit(result.submissions); });
  files.save("report", [&] { return report::html(result.submissions, result.context); });
  files.save_feedback(all.feedback);
  show(arguments, result.submissions);
  return std::max(files.status, worst_status(result.submissions));
}

Status present(const Arguments& arguments, const ClassResult& result) {
  if (!result.batches.empty()) {
    const report::QueuedContest queued{result.batches};
    report::print(arguments.has("json") ? report::json(queued) : report::text(queued));
    return Status::fine;
  }
  const Gradebook& book = result.gradebook;
  ResultFiles files(arguments);
  files.save("csv", [&] { return report::csv(book); });
  files.save("junit", [&] { return report::junit(book); });
  files.save("report", [&] { return report::html(book); });
  files.save_feedback(result.feedback);
  report::print(arguments.has("json") ? report::json(book) : report::text(book));
  Status status = files.status;
  for (const Gradebook::Column& column : book.columns) {
    status = std::max(status, worst_status(column.judged.submissions));
    if (column.judged.submissions.size() < book.rows.size()) status = std::max(status, Status::finding);
  }
  return status;
}

/// `folder` is the problem's, if it has one.
JudgeOptions judge_options_of(const Arguments& arguments, const Words& submissions,
                              const std::filesystem::path& folder) {
  // A student is told the verdict of every test.
  const bool runs_all = arguments.has("all") || arguments.has("feedback");
  JudgeOptions options{{submissions.begin(), submissions.end()},
                       runs_all ? TestSelection::all : TestSelection::decisive,
                       arguments.has("resume") ? Reuse::yes : Reuse::no,
                       arguments.has("report")};
  options.build = build_kind(arguments);
  if (const auto url = arguments.text("farm")) {
    if (arguments.has("debug")) wrong_usage(arguments, "--debug does not go with --farm");
    farm::ProblemArguments origin{folder, overrides_of(arguments), options.submissions};
    for (const char* option : {"report", "junit", "csv", "feedback", "roster"}) {
      for (const std::string& path : arguments.all(option)) origin.left_out.emplace_back(path);
    }
    options.farm = {*url, std::move(origin), arguments.has("detach")};
  }
  return options;
}

Status run_judge_on_contest(const Arguments& arguments) {
  const Words hand_ins(arguments.positional.begin() + 1, arguments.positional.end());
  if (hand_ins.empty()) wrong_usage(arguments, "name the hand-ins after the contest");
  for (const std::string option : {"tests", "gdb", "interactor"}) {
    if (arguments.has(option))
      wrong_usage(arguments, "--" + option + " is for one problem, and this is a contest");
  }
  const JudgeOptions options = judge_options_of(arguments, hand_ins, {});
  const TeacherOptions teacher = teacher_options_of(arguments, hand_ins);
  return present(arguments, work_on_contest(take_contest(arguments.positional[0]), arguments,
                                            [&](const Contest& contest, const PreparedProblems& problems) {
                                              return judge_class(contest, problems, options, teacher);
                                            }));
}

Status run_judge(const Arguments& arguments) {
  Words rest = arguments.positional;
  if (rest.empty()) wrong_usage(arguments, "name a submission");
  if (arguments.has("detach") && !arguments.has("farm")) wrong_usage(arguments, "--detach needs --farm");
  check_report_files(arguments);
  const auto tests = arguments.text("tests");
  if (is_contest(rest[0]) || (!tests && hand_ins_show_contest(rest[0], {rest.begin() + 1, rest.end()})))
    return run_judge_on_contest(arguments);
  const bool flags_suffice = tests && !describes_problem(".");
  Problem problem =
      tests ? take_problem(arguments, rest, flags_suffice) : take_problem_of_solutions(arguments, rest);
  const bool has_folder = !flags_suffice || rest != arguments.positional;
  if (tests) use_tests_of(arguments, has_folder, rest, problem);
  if (rest.empty()) wrong_usage(arguments, "name a submission after the problem");
  for (const std::string& hand_ins : rest) leave_out_tests_in(hand_ins, problem);

  const JudgeOptions options = judge_options_of(arguments, rest, has_folder ? problem.folder : "");
  const TeacherOptions teacher = teacher_options_of(arguments, rest);
  if (judges_own_solution(arguments, problem, options))
    return judge_for_author(arguments, std::move(problem), options);
  if (arguments.has("gdb")) wrong_usage(arguments, "--gdb takes one source, and no file of results");
  return present(arguments, work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
                   return judge_for_teacher(prepared, options, teacher);
                 }));
}

}  // namespace

Command judge_command() {
  return {"judge",
          "Run submissions on a problem's tests and give their verdicts",
          "problems/profit solution.cpp",
          {"[PROBLEM | CONTEST] SUBMISSION..."},
          options::all_of(
              {{{"tests", "PATH", "use the tests of this folder or zip, or this input", true},
                {"all", "", "also run the tests that can change no verdict or score"},
                {"resume", "", "reuse earlier results, or collect a farm's batch"},
                options::csv(),
                options::junit(),
                options::report(),
                {"feedback", "DIR", "write a page for each student, with no hidden test"},
                {"roster", "FILE.csv", "the class list, to show who handed in nothing"},
                {.name = "reveal", .help = "show the hidden tests too in the feedback", .name_only = true},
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
