#include "judge/cli/inferring.hpp"
#include "judge/cli/searching.hpp"
#include "judge/cli/setup.hpp"

namespace gavel::cli {
namespace {

constexpr Duration kHackTime = std::chrono::seconds(30);

Status run_hack(const Arguments& arguments) {
  Target target = take_target(arguments, true);
  target.options.time = search_time(arguments).value_or(kHackTime);
  const HackResult result =
      work_on(std::move(target.problem), arguments,
              [&](const PreparedProblem& prepared) { return hack_solution(prepared, target.options); });
  show(arguments, result);
  return status_of(arguments, result.finding, result.summary);
}

}  // namespace

Command hack_command() {
  return {"hack",
          "Find a valid input of any size that breaks a solution",
          "problems/stock solution.cpp",
          {"[PROBLEM] SOLUTION", "SOLUTION --input SPEC [--against OTHER]"},
          options::all_of({{{"time", "TIME", "how long to search (default: 30s)"},
                            {"cases", "N", "stop after N small and N large cases"},
                            options::save(),
                            options::seed(),
                            options::input(),
                            options::statement(),
                            options::narrowing(),
                            options::trust_other(),
                            options::against()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_hack};
}

}  // namespace gavel::cli
