#pragma once

#include <string>

#include "judge/problem/contest.hpp"
#include "judge/problem/problem_folder.hpp"

namespace gavel {

/// Adds the problem in the subfolder `name` of `folder` to the end of the contest's list. Throws UserError at
/// `place` if there is no such subfolder, or if it is listed already.
ContestProblem& list_problem(Contest& contest, const ProblemFolder& folder, std::string name,
                             const Place& place);

/// A problem's letter. Throws UserError unless it is a few letters or digits.
std::string read_letter(const yaml::Node& node);

}  // namespace gavel
