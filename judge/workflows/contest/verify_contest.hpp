#pragma once

#include <vector>

#include "judge/problem/contest.hpp"
#include "judge/problem/overrides.hpp"
#include "judge/workflows/verify.hpp"

namespace gavel {

struct ContestVerification {
  Contest contest;
  std::vector<VerifyResult> problems;  ///< In the contest's order.
};

/// Verifies all the problems at once. Two that have the same UUID are an error of the later one.
ContestVerification verify_contest(Runtime& runtime, Progress& progress, Contest contest,
                                   const ProblemOverrides& overrides, bool wants_context);

}  // namespace gavel
