#pragma once

#include <optional>

#include "judge/cli/setup.hpp"
#include "judge/workflows/judge.hpp"

/// What `judge` and `run` do for someone who names a solution of their own.
namespace gavel::cli {

namespace options {
Option gdb();
}  // namespace options

/// Like `take_problem`, where the rest of `positional` are solutions. With no PROBLEM, what lies beside a
/// lone solution counts too. Of a contest's folder, only the tests for the solutions' problem are kept.
Problem take_problem_of_solutions(const Arguments& arguments, Words& positional);

/// Whether the command line asks about one source, and for no files of results.
bool judges_own_solution(const Arguments& arguments, const Problem& problem, const JudgeOptions& options);

/// Judges that source, prints all that its author wants to see, and opens gdb if that is asked for.
Status judge_for_author(const Arguments& arguments, Problem problem, const JudgeOptions& options);

/// Throws UserError if --gdb is given with an option that it does not go with.
void check_gdb_option(const Arguments& arguments);

/// `open_in_gdb`, after the progress bar has made way.
bool start_gdb(const PreparedProblem& prepared, report::ProgressBar& bar, const Source& solution,
               const std::optional<Blob>& input, const TestOptions& options);

}  // namespace gavel::cli
