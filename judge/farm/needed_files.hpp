#pragma once

#include <filesystem>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

/// Which of the client's files a worker needs.
namespace gavel::farm {

/// A program's files, with those that it includes. Throws UserError if it cannot be read.
std::vector<std::filesystem::path> files_of(const PreparedProblem& prepared, const Source& source);

/// The files in `folder`, which may be empty, and the programs, tests and added files elsewhere that the
/// problem names. Hidden files, findings, the cache and `left_out` are sent only if the problem names them.
std::vector<std::filesystem::path> problem_files(const PreparedProblem& prepared,
                                                 const std::filesystem::path& folder,
                                                 std::vector<std::filesystem::path> left_out);

}  // namespace gavel::farm
