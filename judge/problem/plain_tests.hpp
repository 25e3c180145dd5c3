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

/// Leaves out the tests that were found by searching the problem's folder, and that lie in `hand_ins`, a
/// folder below it. A student's own files must not become tests for the class. Nothing changes if no test
/// would be left.
void leave_out_tests_in(const std::filesystem::path& hand_ins, Problem& problem);

}  // namespace gavel
