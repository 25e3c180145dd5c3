#pragma once

#include "judge/grading/prepared_problem.hpp"
#include "judge/grading/results.hpp"

namespace gavel {

/// Whether `path` is outputs and not a program: a file NAME.out, NAME.ans or NAME.txt, or a folder that has
/// such files directly in it, or in folders that are named as the tests' are.
bool holds_outputs(const Problem& problem, const std::filesystem::path& path);

/// Checks the output for `test` among those at `path`.
TestResult judge_output(const PreparedProblem& prepared, const std::filesystem::path& path, const Test& test);

}  // namespace gavel
