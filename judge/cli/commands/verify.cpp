#include "judge/workflows/verify.hpp"

#include "judge/cli/report_files.hpp"
#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"
#include "judge/report/html.hpp"
#include "judge/report/tables.hpp"

namespace gavel::cli {
namespace {

Status run_verify(const Arguments& arguments) {
  check_report_files(arguments);
  // All are opened first, so that a slip in the last does not show only after minutes of work.
  std::vector<Problem> problems;
  for (const std::string& path : arguments.positional.empty() ? Words{"."} : arguments.positional) {
    problems.push_back(with_overrides(open_problem(path), overrides_of(arguments)));
  }
  std::vector<VerifyResult> results;
  std::vector<ReportContext> contexts;
  const auto verify = [&](const PreparedProblem& prepared) {
    VerifyResult result = verify_problem(prepared);
    if (arguments.has("report")) contexts.push_back(report_context_of(prepared, prepared.test_set().tests));
    return result;
  };
  CommandContext context(arguments);
  Status status = Status::fine;
  for (Problem& problem : problems) {
    const VerifyResult& result =
        results.emplace_back(verify(PreparedProblem(context.runtime, std::move(problem), context.bar)));
    if (!arguments.has("json")) report::print((results.size() > 1 ? "\n" : "") + report::text(result));
    if (!result.ok()) status = Status::finding;
  }
  write_report_file(arguments, "junit", [&] { return report::junit(results); });
  write_report_file(arguments, "report", [&] { return report::html(results, contexts); });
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
