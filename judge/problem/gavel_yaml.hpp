#pragma once

#include "judge/problem/problem.hpp"

namespace gavel {

constexpr const char* kProblemFile = "gavel.yaml";

/// Throws UserError at `place` unless solutions can use files of these names. Either may be empty.
void check_named_files(const std::string& input, const std::string& output, const Place& place);

/// Changes `problem` by what the gavel.yaml in its folder says. Throws UserError for any mistake in it.
/// If `closed`, it may name no file outside that folder.
void read_gavel_yaml(Problem& problem, bool closed = false);

}  // namespace gavel
