#pragma once

#include <filesystem>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

/// Which of the client's files a worker needs.
namespace gavel::farm {

/// A program's files, with those that it includes.
std::vector<std::filesystem::path> files_of(const PreparedProblem& prepared, const Source& source);

/// What `folder` holds, but for hidden files, findings, the cache and `left_out`; and the programs and tests
/// elsewhere that the problem names. `folder` may be empty.
std::vector<std::filesystem::path> problem_files(const PreparedProblem& prepared,
                                                 const std::filesystem::path& folder,
                                                 std::vector<std::filesystem::path> left_out);

}  // namespace gavel::farm
