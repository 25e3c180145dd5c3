#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checkers/diagnostic.hpp"

namespace gavel {

/// Adds a caveat for each checker, interactor or file of settings beside plain tests. It was surely meant to
/// decide verdicts, and nothing reads it.
void note_unused_judging_files(const std::filesystem::path& folder, std::vector<Diagnostic>& caveats);

/// Adds a caveat for each checker or interactor in the folder of a package whose `settings` name no program.
void note_unnamed_judging_programs(const std::filesystem::path& folder, const std::string& settings,
                                   std::vector<Diagnostic>& caveats);

}  // namespace gavel
