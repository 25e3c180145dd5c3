#include "judge/cli/inferring.hpp"
#include "judge/cli/report_files.hpp"
#include "judge/cli/searching.hpp"
#include "judge/cli/setup.hpp"
#include "judge/report/html.hpp"

namespace gavel::cli {
namespace {

constexpr Duration kProfileTime = std::chrono::seconds(10);

Status run_profile(const Arguments& arguments) {
  check_report_files(arguments);
  Target target = take_target(arguments, true);
  const ProfileOptions options{*target.options.solution, arguments.text("vary").value_or(""),
                               search_time(arguments).value_or(kProfileTime), target.options.seed,
                               target.options.pins};
  const ProfileResult result =
      work_on(std::move(target.problem), arguments,
              [&](const PreparedProblem& prepared) { return profile_solution(prepared, options); });
  write_report_file(arguments, "report", [&] { return report::html(result); });
  show(arguments, result);
  return Status::fine;
}

}  // namespace

Command profile_command() {
  return {"profile",
          "Measure how a solution's time and memory grow with the input",
          "problems/stock solution.cpp",
          {"[PROBLEM] SOLUTION", "SOLUTION --input SPEC"},
          options::all_of({{{"vary", "NAME", "the variable that grows (default: all the sizes)"},
                            {"time", "TIME", "about how long to measure (default: 10s)"},
                            options::report(),
                            options::seed(),
                            options::input(),
                            options::statement(),
                            options::narrowing()},
                           options::limits(),
                           options::languages(),
                           options::running()}),
          run_profile};
}

}  // namespace gavel::cli
