#pragma once

#include <filesystem>

#include "judge/problem/problem.hpp"

namespace gavel {

constexpr const char* kProblemFile = "gavel.yaml";

/// A problem with the default limits and checker, and nothing else.
Problem empty_problem(const std::filesystem::path& folder = ".");

/// Changes `problem` by what the gavel.yaml in its folder says. Throws UserError for any mistake in it.
void read_gavel_yaml(Problem& problem);

}  // namespace gavel
