#pragma once

#include "judge/grading/results.hpp"
#include "judge/grading/test_set.hpp"

namespace gavel {

/// Whether `path` is outputs and not a program: a file NAME.out, NAME.ans or NAME.txt, or a folder that has
/// such files directly in it, or in folders that are named as the tests' are.
bool holds_outputs(const Problem& problem, const std::filesystem::path& path);

/// Checks the output for `test` among those at `path`.
TestResult judge_output(Workbench& bench, const Checker& checker, const std::filesystem::path& path,
                        const Test& test);

}  // namespace gavel
