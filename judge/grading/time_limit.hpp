#pragma once

#include "judge/grading/workbench.hpp"

namespace gavel {

/// If the problem's time limit is to be derived, runs the solutions that must be in time, or finds their
/// results in the cache, and sets the limit from the slowest run.
void settle_time_limit(Workbench& bench);

}  // namespace gavel
