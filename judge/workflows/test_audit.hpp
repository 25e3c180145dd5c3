#pragma once

#include "judge/grading/test_set.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

/// Reports what is wrong with the tests themselves, once the solutions' results are in `report`: generator
/// programs that give other bytes on a second run or ignore their seed, duplicates, bounds that none reaches,
/// a careless checker and narrow margins. The tests were made before `generated`.
void audit_tests(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                 Clock::time_point generated, VerifyResult& report);

/// The groups that have no test, or whose tests' own points cannot make up the group's.
std::vector<Diagnostic> group_faults(const Problem& problem, const std::vector<Test>& tests);

}  // namespace gavel
