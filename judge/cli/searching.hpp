#pragma once

#include "judge/cli/command.hpp"
#include "judge/report/searching.hpp"

/// What the commands that search for inputs share.
namespace gavel::cli {

namespace options {
Option against();
Option trust_other();
Option save();
Option narrowing();  ///< --set
}  // namespace options

/// A problem, and the solution and the options that the command line gives for it.
struct Target {
  Problem problem;
  StressOptions options;
};

/// Reads `PROBLEM [SOLUTION]`, or a solution and flags that describe its input. With no PROBLEM, a problem in
/// the current folder applies, whatever the flags.
Target take_target(const Arguments& arguments, bool needs_solution);

/// The pins that --set gives.
input::Recipe pins_of(const Arguments& arguments);

/// --cases, or no bound.
std::uint64_t search_cases(const Arguments& arguments);

/// --time. With --cases alone there is no bound, and with neither the command's default applies.
std::optional<Duration> search_time(const Arguments& arguments);

/// Whether --save is given. Throws UserError if the command names no problem that it could write to.
bool wants_saving(const Arguments& arguments);

/// The exit status for a finding, by the program that is to blame. Undefined behaviour is one only under
/// --sanitize.
Status status_of(const Arguments& arguments, const std::optional<Finding>& finding,
                 const SearchSummary& summary);

}  // namespace gavel::cli
