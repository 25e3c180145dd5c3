#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "judge/workflows/contest/class_list.hpp"
#include "judge/workflows/contest/feedback.hpp"
#include "judge/workflows/contest/gradebook.hpp"

namespace gavel {

/// What a teacher asks for beside verdicts.
struct TeacherOptions {
  std::optional<ClassList> roster;
  std::optional<ShownTests> feedback;
};

struct ClassResult {
  Gradebook gradebook;
  std::vector<StudentFeedback> feedback;  ///< For each row, if it was asked for.
  std::vector<std::uint64_t>
      batches;  ///< Those that were left on the farm. If there are any, there are no rows.
};

/// Judges each student's programs on the contest's `problems`, which are prepared in its order. Throws
/// UserError, before anything is judged, if one of them cannot give verdicts.
ClassResult judge_class(const Contest& contest, const std::vector<const PreparedProblem*>& problems,
                        const JudgeOptions& options, const TeacherOptions& teacher);

/// Whether `folder`, which has only bare tests in subfolders, is a contest and not one problem. Only the
/// hand-ins can show that: some student has programs that are named for two of those subfolders.
bool hand_ins_show_contest(const std::filesystem::path& folder,
                           const std::vector<std::filesystem::path>& hand_ins);

}  // namespace gavel
