#pragma once

#include "judge/grading/test_set.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

/// Shows a checker program empty and garbage outputs on the smallest tests, and reports those that it accepts
/// or crashes on.
void audit_checker(Workbench& bench, const Checker& checker, const std::vector<Test>& tests,
                   VerifyResult& report);

}  // namespace gavel
