#pragma once

#include <filesystem>

#include "judge/problem/problem.hpp"

namespace gavel {

constexpr const char* kProblemFile = "gavel.yaml";

/// A problem with the default limits and checker, and nothing else.
Problem empty_problem(const std::filesystem::path& folder = ".");

/// Changes `problem` by what the gavel.yaml in its folder says. Throws UserError for any mistake in it.
/// If `closed`, it may name no file outside that folder.
void read_gavel_yaml(Problem& problem, bool closed = false);

/// Each of these replaces all that the problem had to say on the matter.
void set_checker(Problem& problem, CheckerSpec checker);
void state_time_limit(Problem& problem, Duration limit);

}  // namespace gavel
