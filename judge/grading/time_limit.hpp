#pragma once

#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// Runs the solutions that must be in time, or finds their results in the cache, and gives the limit that
/// follows from the slowest run by the problem's `timing`.
Duration derive_time_limit(const PreparedProblem& prepared);

}  // namespace gavel
