#pragma once

#include <filesystem>

#include "judge/problem/problem.hpp"

namespace gavel {

/// Whether a command's first argument is its PROBLEM.
bool names_problem(const std::filesystem::path& argument);

/// Whether `folder` has a file that describes a problem.
bool describes_problem(const std::filesystem::path& folder);

/// The problem at `path`, in whichever format it is. Throws UserError if there is none.
Problem open_problem(const std::filesystem::path& path);

}  // namespace gavel
