#pragma once

#include <filesystem>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// The answer file beside an input file, such as NAME.ans or NAME.out beside NAME.in; empty if there is none.
std::filesystem::path answer_beside(const std::filesystem::path& input);

/// The tests below `folder`, in any of the layouts that `TestFileName` lists, in order of name with numbers
/// compared as numbers. Every file that looks like an input or an answer is either used or named in
/// `caveats`. Only a NAME.in may lack its answer.
std::vector<TestSpec> plain_tests(const std::filesystem::path& folder, std::vector<Diagnostic>& caveats);

}  // namespace gavel
