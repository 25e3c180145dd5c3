#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/problem/problem_folder.hpp"
#include "judge/yaml/yaml.hpp"

namespace gavel::gavel_yaml {

bool is_glob(const std::string& pattern);

/// The input files that one name or pattern under `files` stands for. Throws UserError if there is none, or
/// if it matches something that is neither a file nor a folder.
std::vector<std::filesystem::path> matching_files(const yaml::Node& pattern, const ProblemFolder& folder);

/// Adds a caveat for each file that a pattern under `tests` was probably meant to reach and that no test
/// uses: an input whose name is in another case, an answer without its input, or a folder.
void note_unused_files(const yaml::Node& tests, Problem& problem, const ProblemFolder& folder);

}  // namespace gavel::gavel_yaml
