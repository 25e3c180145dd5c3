#include "judge/workflows/verify.hpp"

#include "judge/cli/setup.hpp"
#include "judge/formats/open.hpp"

namespace gavel::cli {
namespace {

Status run_verify(const Arguments& arguments) {
  // All are opened first, so that a slip in the last does not show only after minutes of work.
  std::vector<Problem> problems;
  for (const std::string& path : arguments.positional.empty() ? Words{"."} : arguments.positional) {
    problems.push_back(with_options(open_problem(path), arguments));
  }
  std::vector<VerifyResult> results;
  Status status = Status::fine;
  for (Problem& problem : problems) {
    const VerifyResult& result = results.emplace_back(work_on(std::move(problem), arguments, verify_problem));
    if (!arguments.has("json")) report::print((results.size() > 1 ? "\n" : "") + report::text(result));
    if (!result.ok()) status = Status::finding;
  }
  if (arguments.has("json")) report::print(report::json(results));
  return status;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check that a problem's tests and solutions are what it says",
          "problems/profit problems/stock",
          {"[PROBLEM...]"},
          options::all_of({options::limits(), options::languages(), options::running()}),
          run_verify};
}

}  // namespace gavel::cli
