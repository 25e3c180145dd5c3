#pragma once

#include <filesystem>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// The NAME.ans or NAME.out beside NAME.in; empty if there is neither.
std::filesystem::path answer_beside(const std::filesystem::path& input);

/// Every NAME.in below `folder`, in order of name, with its answer file if it has one.
std::vector<TestSpec> plain_tests(const std::filesystem::path& folder);

}  // namespace gavel
