#pragma once

#include <vector>

#include "judge/formats/contest_export.hpp"
#include "judge/grading/prepared_problem.hpp"

namespace gavel {

/// What contestants are given of a problem: its statement, limits, samples, graders and attachments. Files
/// are read later, so `prepared` must outlive the result.
Package kit_of(const PreparedProblem& prepared);

/// The same for each of a contest's `problems`, in a folder of its own.
Package kit_of(const Contest& contest, const std::vector<const PreparedProblem*>& problems);

}  // namespace gavel
