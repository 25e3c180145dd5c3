#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "judge/farm/client.hpp"
#include "judge/workflows/report_context.hpp"
#include "judge/workflows/submissions.hpp"

namespace gavel {

struct FarmOptions {
  std::string url;
  farm::ProblemArguments origin;
  bool detach = false;  ///< Queue the batch, and do not wait for it.
};

struct JudgeOptions {
  std::vector<std::filesystem::path> submissions;
  TestSelection selection = TestSelection::decisive;
  Reuse reuse = Reuse::no;
  bool wants_context = false;
  std::optional<FarmOptions> farm;
  BuildKind build = BuildKind::usual;  ///< A farm builds only in the usual way.
};

struct JudgeResult {
  std::vector<SubmissionResult> submissions;  ///< Empty if the batch was left on the farm.
  ReportContext context;
  std::uint64_t batch = 0;  ///< Its number on the farm.
};

/// Judges submissions on the problem's tests. Throws UserError if a test cannot be made.
JudgeResult judge_submissions(const PreparedProblem& prepared, const JudgeOptions& options);

/// The same for hand-ins that have been gathered already. There must be at least one.
JudgeResult judge_hand_ins(const PreparedProblem& prepared, const std::vector<HandIn>& hand_ins,
                           const JudgeOptions& options);

}  // namespace gavel
