#pragma once

#include <filesystem>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// Whether a command's argument is a test's file and no submission, as when a shell expands `--tests t/*.in`.
bool names_test_file(const std::filesystem::path& argument, const Problem& problem);

/// Replaces the problem's tests by those in `paths`: plain folders, zips of them, and single files. If
/// nothing `describes` the problem, a package among them is refused, since its checker and limits would be
/// left out.
void use_given_tests(const std::vector<std::filesystem::path>& paths, bool described, Problem& problem);

}  // namespace gavel
