#pragma once

#include "judge/grading/test_set.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

/// Reports how narrowly the solutions in `report` get their verdicts: wrong ones that only one test catches,
/// and the room on both sides of the time limit. A wrong solution is run on further tests only until that is
/// settled.
void audit_margins(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                   VerifyResult& report);

}  // namespace gavel
