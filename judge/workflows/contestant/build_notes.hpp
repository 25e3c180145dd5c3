#pragma once

#include <string>
#include <string_view>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What a program's author is told of its build, beside the result of a run.
struct BuildNotes {
  std::string warnings;
  bool is_debug = false;
  bool debug_would_find_line = false;  ///< It was built without the sanitizers that its language has.
  bool gdb_can_open = false;
};

BuildNotes build_notes(const PreparedProblem& prepared, const Source& source, const Program& program);

/// Compilers and sanitizers see copies of a program's files. This gives each line that begins with "FILE:"
/// the path by which the user's editor finds that file.
std::string with_users_paths(std::string_view text, const BuildPlan& plan);

/// Warns if a debug build will open a file for its input that the sandbox does not have.
void warn_of_local_files(const PreparedProblem& prepared, const Source& source);

}  // namespace gavel
