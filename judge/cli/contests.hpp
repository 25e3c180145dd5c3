#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "judge/cli/setup.hpp"
#include "judge/workflows/contest/judge_class.hpp"

/// What the commands share that take a contest or a class.
namespace gavel::cli {

/// Reads the contest, and shows its caveats.
Contest take_contest(const std::filesystem::path& path);

using PreparedProblems = std::vector<const PreparedProblem*>;

/// The contest's problems, with the options applied. Throws UserError for the first that cannot be read.
std::vector<Problem> open_problems_of(const Contest& contest, const Arguments& arguments);

/// Prepares all the contest's problems and runs `workflow` on them, as `work_on` does for one.
template <typename Workflow>
auto work_on_contest(const Contest& contest, const Arguments& arguments, Workflow workflow) {
  std::vector<Problem> problems = open_problems_of(contest, arguments);
  CommandContext context(arguments);
  std::deque<PreparedProblem> prepared;
  PreparedProblems all;
  for (Problem& problem : problems) {
    context.warn_of(problem);
    all.push_back(&prepared.emplace_back(context.runtime, std::move(problem), context.bar));
  }
  return workflow(contest, all);
}

/// What --roster, --feedback and --reveal ask for. Throws UserError if the feedback could not be written, or
/// would land among the `hand_ins`.
TeacherOptions teacher_options_of(const Arguments& arguments, const Words& hand_ins);

}  // namespace gavel::cli
