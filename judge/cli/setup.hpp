#pragma once

#include <initializer_list>
#include <vector>

#include "judge/cli/command.hpp"
#include "judge/grading/prepared_problem.hpp"
#include "judge/problem/overrides.hpp"
#include "judge/report/json.hpp"
#include "judge/report/progress_bar.hpp"
#include "judge/report/searching.hpp"
#include "judge/report/terminal.hpp"
#include "judge/report/text.hpp"

/// The options that several commands share, and what they do to a problem.
namespace gavel::cli {

/// Sets of options.
namespace options {
std::vector<Option> limits();     ///< The limits, the checker and how tests reach a program.
std::vector<Option> languages();  ///< --std, --language, --sanitize
std::vector<Option> running();    ///< --jobs, --no-sandbox, --json
std::vector<Option> checking();   ///< --checker, --trust-checker
Option debug();
Option input();
Option seed();

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> sets);
}  // namespace options

/// Takes PROBLEM off the front of `positional` if it is there. Otherwise the problem is the current folder
/// or, if `flags_suffice`, an empty one. Then applies the options.
Problem take_problem(const Arguments& arguments, Words& positional, bool flags_suffice);

/// What the shared options change about a problem.
ProblemOverrides overrides_of(const Arguments& arguments);

/// How --debug has the solution built. The problem's own programs are built as usual.
BuildKind build_kind(const Arguments& arguments);

std::size_t jobs(const Arguments& arguments);

/// --seed, or a random one.
std::uint64_t seed(const Arguments& arguments);

/// The runtime that --jobs and --no-sandbox ask for, and a progress bar.
struct CommandContext {
  explicit CommandContext(const Arguments& arguments);

  /// Shows the problem's errors and caveats.
  void warn_of(const Problem& problem);
  /// Does that, and prepares it.
  PreparedProblem prepare(Problem problem, TimeLimit limit = TimeLimit::derived);

  report::ProgressBar bar;
  Runtime runtime;
};

/// Prepares the problem and runs `workflow` on it. The progress bar is gone by the time that it returns.
template <typename Workflow>
auto work_on(Problem problem, const Arguments& arguments, Workflow workflow,
             TimeLimit limit = TimeLimit::derived) {
  CommandContext context(arguments);
  return workflow(context.prepare(std::move(problem), limit));
}

/// Prints a workflow's result, as JSON under --json.
template <typename... Result>
void show(const Arguments& arguments, const Result&... result) {
  report::print(arguments.has("json") ? report::json(result...) : report::text(result...));
}

}  // namespace gavel::cli
