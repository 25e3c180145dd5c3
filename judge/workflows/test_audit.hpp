#pragma once

#include "judge/grading/prepared_problem.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

/// Reports what is wrong with the tests themselves, once the solutions' results are in `report`: generator
/// programs that give other bytes on a second run or ignore their seed, duplicates, bounds and kinds of query
/// that none has, large tests that all have one answer, and narrow margins. The tests were made before
/// `generated`.
void audit_tests(const PreparedProblem& prepared, const std::vector<Test>& tests, Clock::time_point generated,
                 VerifyResult& report);

}  // namespace gavel
