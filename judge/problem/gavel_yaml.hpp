#pragma once

#include "judge/problem/problem.hpp"

namespace gavel {

constexpr const char* kProblemFile = "gavel.yaml";

/// Changes `problem` by what the gavel.yaml in its folder says. Throws UserError for any mistake in it.
/// If `closed`, it may name no file outside that folder.
void read_gavel_yaml(Problem& problem, bool closed = false);

}  // namespace gavel
