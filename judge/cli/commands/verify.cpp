#include "judge/workflows/verify.hpp"

#include <algorithm>
#include <utility>

#include "judge/cli/report_files.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/report/html.hpp"
#include "judge/report/tables.hpp"

namespace gavel::cli {
namespace {

Status status_of_problem(const VerifyResult& result) {
  if (result.obstacle == VerifyResult::Obstacle::machine) return Status::failure;
  if (result.obstacle == VerifyResult::Obstacle::configuration) return Status::usage;
  return result.ok() ? Status::fine : Status::finding;
}

Status run_verify(const Arguments& arguments) {
  check_report_files(arguments);
  const ProblemOverrides overrides = overrides_of(arguments);
  CommandContext context(arguments);
  Status status = Status::fine;
  const char* separator = "";
  VerifyOptions options{
      .problems = {arguments.positional.begin(), arguments.positional.end()},
      .open =
          [&](const std::filesystem::path& path) { return with_overrides(open_problem(path), overrides); },
      .wants_context = arguments.has("report"),
      .on_result =
          [&](const VerifyResult& result) {
            status = std::max(status, status_of_problem(result));
            if (arguments.has("json")) return;
            context.bar.clear();
            report::print(std::exchange(separator, "\n") + report::text(result));
          }};
  if (options.problems.empty()) options.problems = {"."};
  const std::vector<VerifyResult> results = verify_problems(context.runtime, context.bar, options);
  context.bar.clear();
  write_report_file(arguments, "junit", [&] { return report::junit(results); });
  write_report_file(arguments, "report", [&] { return report::html(results); });
  if (arguments.has("json")) report::print(report::json(results));
  return status;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check that a problem's tests and solutions are what it says",
          "problems/profit problems/stock",
          {"[PROBLEM...]"},
          options::all_of({{options::report(), options::junit(), watch_option()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_verify};
}

}  // namespace gavel::cli
