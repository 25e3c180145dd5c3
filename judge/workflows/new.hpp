#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gavel {

/// Writes a small problem into `folder` from `templates` of config/templates, of which the later ones win.
/// Returns the files. Throws UserError if the folder is there and is not empty.
std::vector<std::filesystem::path> write_new_problem(const std::filesystem::path& folder,
                                                     const std::vector<std::string>& templates);

}  // namespace gavel
