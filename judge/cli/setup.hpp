#pragma once

#include <initializer_list>
#include <vector>

#include "judge/cli/command.hpp"
#include "judge/grading/workbench.hpp"
#include "judge/report/json.hpp"
#include "judge/report/progress_bar.hpp"
#include "judge/report/searching.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/text.hpp"

/// The options that several commands share, and what they do to a problem.
namespace gavel::cli {

/// Sets of options.
namespace options {
std::vector<Option> limits();     ///< --time-limit, --memory-limit, --output-limit, --checker
std::vector<Option> languages();  ///< --std, --language, --sanitize
std::vector<Option> running();    ///< --jobs, --no-sandbox, --json
Option checker();
Option input();
Option seed();

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> sets);
}  // namespace options

/// Takes PROBLEM off the front of `positional` if it is there. Otherwise the problem is the current folder
/// or, if `flags_suffice`, an empty one. Then applies the options.
Problem take_problem(const Arguments& arguments, Words& positional, bool flags_suffice);

/// Changes a problem by the shared options.
Problem with_options(Problem problem, const Arguments& arguments);

std::size_t jobs(const Arguments& arguments);

/// --seed, or a random one.
std::uint64_t seed(const Arguments& arguments);

/// For a command that times no solution, and so need not derive a time limit.
Problem untimed(Problem problem);

/// A workbench that shows its progress, set up by --jobs and --no-sandbox, with the time limit settled.
struct Desk {
  Desk(Problem problem, const Arguments& arguments);

  report::ProgressBar bar;
  Workbench bench;
};

/// Runs `workflow` on a desk, and clears the desk away before anything is printed.
template <typename Workflow>
auto work_on(Problem problem, const Arguments& arguments, Workflow workflow) {
  Desk desk(std::move(problem), arguments);
  return workflow(desk.bench);
}

/// Prints a workflow's result, as JSON under --json.
template <typename... Result>
void show(const Arguments& arguments, const Result&... result) {
  report::print(arguments.has("json") ? report::json(result...) : report::text(result...));
}

}  // namespace gavel::cli
