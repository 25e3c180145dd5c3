#pragma once

#include <vector>

#include "judge/problem/contest.hpp"
#include "judge/workflows/convert.hpp"

namespace gavel {

/// Each of the contest's `problems` in a folder of its own, with the format's files for a contest beside
/// them.
Package package_of(const Contest& contest, const std::vector<const PreparedProblem*>& problems,
                   const FormatWriter& writer);

}  // namespace gavel
