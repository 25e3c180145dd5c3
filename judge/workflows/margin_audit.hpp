#pragma once

#include "judge/grading/prepared_problem.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

/// Reports how narrowly the solutions in `report` get their verdicts: wrong ones that only one test catches,
/// and the room on both sides of the time limit. A wrong solution is run on further tests only until that is
/// settled.
void audit_margins(const PreparedProblem& prepared, const std::vector<Test>& tests, VerifyResult& report);

}  // namespace gavel
