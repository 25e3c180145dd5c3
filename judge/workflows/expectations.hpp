#pragma once

#include "judge/workflows/verify.hpp"

namespace gavel {

/// Whether the solution should pass every test.
bool must_pass(const ExpectedSolution& solution);

/// All that the solution should get, such as "WA or TLE; score 20; few: AC". It is empty if anything will do.
std::string expectation_text(const ExpectedSolution& solution);

/// Compares what a solution got with what it should get, and reports each difference. Returns whether none is
/// an error.
bool check_expectations(const Problem& problem, const ExpectedSolution& solution, const SubmissionResult& got,
                        VerifyResult& report);

}  // namespace gavel
