#pragma once

#include "judge/cli/command.hpp"
#include "judge/report/searching.hpp"

/// What the commands that search for inputs share.
namespace gavel::cli {

namespace options {
Option against();
Option save();
}  // namespace options

/// A problem, and the solution and the options that the command line gives for it.
struct Target {
  Problem problem;
  StressOptions options;
};

/// Reads `PROBLEM [SOLUTION]`, or a solution and flags that describe its input.
Target take_target(const Arguments& arguments, bool needs_solution);

/// --time, if it is given.
std::optional<Duration> search_time(const Arguments& arguments);

/// Whether --save is given. Throws UserError if the command names no problem that it could write to.
bool wants_saving(const Arguments& arguments);

Status status_of(const std::optional<Finding>& finding);

}  // namespace gavel::cli
