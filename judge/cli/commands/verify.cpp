#include "judge/workflows/verify.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "judge/cli/contests.hpp"
#include "judge/cli/report_files.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/formats/open_contest.hpp"
#include "judge/report/contest_views.hpp"
#include "judge/report/html.hpp"
#include "judge/report/tables.hpp"

namespace gavel::cli {
namespace {

Status status_of_problem(const VerifyResult& result) {
  if (result.obstacle == VerifyResult::Obstacle::machine) return Status::failure;
  if (result.obstacle == VerifyResult::Obstacle::configuration) return Status::usage;
  return result.ok() ? Status::fine : Status::finding;
}

/// Verifies what the arguments name, and prints each part as soon as it can.
class VerifyCommand {
 public:
  explicit VerifyCommand(const Arguments& arguments)
      : arguments_(arguments), overrides_(overrides_of(arguments)), context_(arguments) {}

  void add_problems(std::vector<std::filesystem::path> problems) {
    const VerifyOptions options{
        .problems = std::move(problems),
        .open =
            [&](const std::filesystem::path& path) { return with_overrides(open_problem(path), overrides_); },
        .wants_context = arguments_.has("report"),
        .on_result = [&](const VerifyResult& result) { print(report::text(result)); }};
    for (VerifyResult& result : verify_problems(context_.runtime, context_.bar, options)) {
      all_.contest.problems.push_back({.name = result.name});
      all_.problems.push_back(std::move(result));
    }
  }

  void add_contest(const std::filesystem::path& path) {
    ContestVerification result = verify_contest(context_.runtime, context_.bar, take_contest(path),
                                                overrides_, arguments_.has("report"));
    print(report::text(result));
    if (arguments_.positional.size() <= 1) all_.contest.title = result.contest.title;
    std::ranges::move(result.contest.problems, std::back_inserter(all_.contest.problems));
    std::ranges::move(result.problems, std::back_inserter(all_.problems));
  }

  Status finish() {
    context_.bar.clear();
    write_report_file(arguments_, "junit", [&] { return report::junit(all_.problems); });
    write_report_file(arguments_, "report", [&] { return report::html(all_); });
    if (arguments_.has("json")) report::print(report::json(all_.problems));
    Status status = Status::fine;
    for (const VerifyResult& result : all_.problems) status = std::max(status, status_of_problem(result));
    return status;
  }

 private:
  void print(const std::string& text) {
    context_.bar.clear();
    if (!arguments_.has("json")) report::print(std::exchange(separator_, "\n") + text);
  }

  const Arguments& arguments_;
  const ProblemOverrides overrides_;
  CommandContext context_;
  ContestVerification all_{{.title = "All problems"}};  ///< Those of every argument, as one contest.
  const char* separator_ = "";
};

/// A zip that cannot be unpacked is left to get its result among the problems.
bool is_contest_to_verify(const std::string& path) {
  try {
    return is_contest(path);
  } catch (const UserError&) {
    return false;
  }
}

Status run_verify(const Arguments& arguments) {
  check_report_files(arguments);
  VerifyCommand command(arguments);
  std::vector<std::filesystem::path> problems;
  for (const std::string& path : arguments.positional.empty() ? Words{"."} : arguments.positional) {
    if (is_contest_to_verify(path)) {
      command.add_contest(path);
    } else {
      problems.emplace_back(path);
    }
  }
  command.add_problems(std::move(problems));
  return command.finish();
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check that a problem's tests and solutions are what it says",
          "problems/profit problems/stock",
          {"[PROBLEM...]", "CONTEST"},
          options::all_of({{options::report(), options::junit(), watch_option()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_verify};
}

}  // namespace gavel::cli
