#include "judge/cli/report_files.hpp"
#include "judge/cli/searching.hpp"
#include "judge/cli/setup.hpp"
#include "judge/report/html.hpp"

namespace gavel::cli {
namespace {

constexpr std::size_t kDefaultMutants = 150;

Status run_mutate(const Arguments& arguments) {
  check_report_files(arguments);
  Words rest = arguments.positional;
  Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty()) wrong_usage(arguments, "name one problem; it is its reference that is changed");
  const MutateOptions options{arguments.integer("mutants", 1, 100'000).value_or(kDefaultMutants),
                              search_time(arguments), search_cases(arguments), seed(arguments),
                              wants_saving(arguments)};
  const MutateResult result = work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
    return mutate_reference(prepared, options);
  });
  write_report_file(arguments, "report", [&] { return report::html(result); });
  show(arguments, result);
  if (!result.gaps.empty()) return Status::finding;
  return result.unjudged.empty() ? Status::fine : Status::failure;
}

}  // namespace

Command mutate_command() {
  return {"mutate",
          "Find gaps in the tests, by making small slips in the reference",
          "problems/stock --save",
          {"[PROBLEM]"},
          options::all_of({{{"mutants", "N", "try at most this many (default: 150)"},
                            {"time", "TIME", "how long to search on each survivor (default: up to 2s)"},
                            {"cases", "N", "try N small and N large cases on each survivor"},
                            options::save(),
                            options::report(),
                            options::seed()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_mutate};
}

}  // namespace gavel::cli
