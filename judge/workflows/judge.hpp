#pragma once

#include <filesystem>
#include <vector>

#include "judge/grading/grade.hpp"

namespace gavel {

struct JudgeOptions {
  std::vector<std::filesystem::path> submissions;
  Coverage coverage = Coverage::decisive;
  Reuse reuse = Reuse::no;
};

/// Judges submissions on the problem's tests. Throws UserError if a test cannot be made.
std::vector<SubmissionResult> judge_submissions(Workbench& bench, const JudgeOptions& options);

}  // namespace gavel
