#pragma once

#include "judge/grading/test_set.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

/// Reports generator programs that give other bytes on a second run, and those that ignore their seed.
/// The tests were made before `generated`.
void check_generators(Workbench& bench, const std::vector<Test>& tests, Clock::time_point generated,
                      VerifyResult& report);

}  // namespace gavel
