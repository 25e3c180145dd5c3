#pragma once

#include "judge/grading/results.hpp"
#include "judge/grading/test_set.hpp"

namespace gavel {

/// Whether a rejection of anything in the tally's folder surely rejects the folder.
bool passes_rejection_on(const Tally& tally);

/// Scores `result` by the problem's tallies, and fills in the groups that show them.
void score_by_tallies(Workbench& bench, const std::vector<Test>& tests, SubmissionResult& result);

}  // namespace gavel
