#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

struct FileValidation {
  std::filesystem::path file;
  std::optional<Diagnostic> error;
  bool undecided = false;  ///< It has no error, but the search for its hidden values gave up.
};

/// Holds each file, exactly as it is, against the description.
std::vector<FileValidation> validate_files(const input::Description& description, const Words& files,
                                           std::size_t jobs);

/// Likewise, against the problem's description and validator programs. Throws UserError if it has neither.
std::vector<FileValidation> validate_files(const PreparedProblem& prepared, const Words& files);

}  // namespace gavel
