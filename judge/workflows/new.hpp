#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gavel {

/// Writes a small problem into `folder` from `templates` of config/templates, of which the later ones win.
/// Returns the files. Throws UserError if the folder is there and is not empty.
std::vector<std::filesystem::path> write_new_problem(const std::filesystem::path& folder,
                                                     const std::vector<std::string>& templates);

/// The same for a contest, with such a problem in a subfolder for each of the names in `problems`.
std::vector<std::filesystem::path> write_new_contest(const std::filesystem::path& folder,
                                                     const std::vector<std::string>& problems,
                                                     const std::vector<std::string>& templates);

}  // namespace gavel
