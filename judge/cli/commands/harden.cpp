#include "judge/cli/searching.hpp"
#include "judge/cli/setup.hpp"

namespace gavel::cli {
namespace {

constexpr Duration kHardenTime = std::chrono::seconds(60);
constexpr std::size_t kUsualMostTests = 50;

Status run_harden(const Arguments& arguments) {
  Words rest = arguments.positional;
  Problem problem = take_problem(arguments, rest, false);
  if (!rest.empty()) wrong_usage(arguments, "name one problem; list any further solutions in its gavel.yaml");
  const HardenOptions options{search_time(arguments).value_or(kHardenTime),
                              arguments.integer("most", 1, 1000).value_or(kUsualMostTests), seed(arguments),
                              wants_saving(arguments)};
  const HardenResult result = work_on(std::move(problem), arguments, [&](const PreparedProblem& prepared) {
    return harden_problem(prepared, options);
  });
  show(arguments, result);
  return result.faults.empty() ? Status::fine : Status::finding;
}

}  // namespace

Command harden_command() {
  return {"harden",
          "Make a strong set of tests from a description and a reference",
          "problems/stock --save",
          {"[PROBLEM]"},
          options::all_of({{{"time", "TIME", "how long to search (default: 60s)"},
                            {"most", "N", "the most tests, with those that the problem has (default: 50)"},
                            {"save", "", "add the tests to the problem"},
                            options::seed()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_harden};
}

}  // namespace gavel::cli
