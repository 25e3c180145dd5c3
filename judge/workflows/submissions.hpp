#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// One row of a batch.
struct HandIn {
  std::filesystem::path path;  ///< As the user knows it, such as "class.zip/alice".
  Source source;               ///< Where its files really are. It names nothing if there is a fault.
  std::string fault;           ///< Why there is no program to judge.
};

/// The hand-ins that command-line arguments stand for: a file is one, and a folder or a zip holds one in each
/// of its files and subfolders. Throws UserError for an argument that is not there or holds nothing.
std::vector<HandIn> find_hand_ins(const PreparedProblem& prepared,
                                  const std::vector<std::filesystem::path>& arguments);

/// A submission that is a single file. It may include the headers beside it, and nothing else.
Source lone_submission(const std::filesystem::path& file);

}  // namespace gavel
