#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "judge/problem/problem.hpp"

/// Finds the problem that a contestant means who names only a solution.
namespace gavel {

/// The problem that the current folder describes, or else the one that the solution's folder does, or else
/// what CPH keeps for the solution. It is empty if there is none of these. Unless `wants_tests`, it may lack
/// some.
std::optional<Problem> stated_problem_of(const std::filesystem::path& solution, bool wants_tests);

/// A contest's folder has the tests of several problems, such as A-1.in and B-1.in beside A.cpp. If `problem`
/// is such a folder, this leaves out the tests of the other problems, and says so in its caveats. Throws
/// UserError if the solutions are for different problems, or for one that has no tests there.
void keep_tests_of(const std::vector<std::filesystem::path>& solutions, Problem& problem);

/// Whether the folder of `problem`, which has only the tests of `solution`, holds other problems too.
bool holds_other_problems(const std::filesystem::path& solution, const Problem& problem);

/// Throws UserError if `problem` is such a folder, with the tests of several problems.
void require_one_problem(const Problem& problem);

}  // namespace gavel
