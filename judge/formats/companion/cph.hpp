#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel::companion {

/// The limits and tests that CPH keeps for a solution, in `.cph/.NAME_HASH.prob` beside it.
std::optional<Problem> read_cph_problem(const std::filesystem::path& solution);

}  // namespace gavel::companion
