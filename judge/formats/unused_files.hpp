#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "judge/problem/problem.hpp"

namespace gavel {

/// Adds a caveat for each checker, interactor, file of settings or zip of tests beside plain tests. It was
/// surely meant to decide verdicts, and nothing reads it.
void note_unused_judging_files(const std::filesystem::path& folder, Problem& problem);

/// Adds a caveat for each checker or interactor in the folder of a package whose `settings` name no program.
void note_unnamed_judging_programs(const std::filesystem::path& folder, const std::string& settings,
                                   std::vector<Diagnostic>& caveats);

/// Adds a caveat if a file in one of `folders` has an answer beside it, and is the input of no test.
void note_unlisted_tests(const std::set<std::filesystem::path>& folders, Problem& problem);

/// The folders that hold the problem's stored inputs.
std::set<std::filesystem::path> folders_of_tests(const Problem& problem);

}  // namespace gavel
