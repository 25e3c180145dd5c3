#pragma once

#include "judge/problem/problem.hpp"

/// The packages of Codeforces's Polygon.
namespace gavel::polygon {

bool is_package(const std::filesystem::path& folder);

/// Fills in `problem` from the problem.xml in its folder.
void read(Problem& problem);

}  // namespace gavel::polygon
