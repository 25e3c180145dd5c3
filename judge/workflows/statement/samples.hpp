#pragma once

#include <vector>

#include "judge/grading/prepared_problem.hpp"
#include "judge/statement/page/document.hpp"

namespace gavel {

/// The problem with no other tests than its samples, and so with no groups.
Problem with_samples_only(Problem problem);

/// What a statement shows of each sample of such a problem. An output is one that the checker accepts, and a
/// dialogue is one that the reference has really had. Throws UserError if a sample is invalid or too large.
std::vector<statement::Sample> samples_to_show(const PreparedProblem& prepared);

}  // namespace gavel
