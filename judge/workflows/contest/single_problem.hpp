#pragma once

#include <optional>
#include <vector>

#include "judge/workflows/contest/judge_class.hpp"

/// What a teacher may ask for when a class is judged on one problem, with a row for each hand-in.
namespace gavel {

struct HandInsResult {
  JudgeResult
      judged;  ///< It ends with a result of SKIP for each student on the class list who has no hand-in.
  std::vector<StudentFeedback> feedback;
};

HandInsResult judge_for_teacher(const PreparedProblem& prepared, const JudgeOptions& options,
                                const TeacherOptions& teacher);

/// If a student's `folder` holds programs for several problems, the one that is named for this problem.
std::optional<HandIn> program_named_for_problem(const PreparedProblem& prepared,
                                                const std::filesystem::path& folder,
                                                const std::filesystem::path& shown);

}  // namespace gavel
