#pragma once

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

/// Whether a rejection of anything in the tally's folder surely rejects the folder.
bool passes_rejection_on(const Tally& tally);

/// Scores `result` by the problem's tallies, and fills in the groups that show them.
void score_by_tallies(const PreparedProblem& prepared, const std::vector<Test>& tests,
                      SubmissionResult& result);

}  // namespace gavel
