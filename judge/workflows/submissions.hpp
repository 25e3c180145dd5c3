#pragma once

#include <filesystem>
#include <vector>

#include "judge/toolchain/source.hpp"

namespace gavel {

/// The submissions that command-line arguments stand for: a file is one, and a folder holds one in each of
/// its files and subfolders. Throws UserError for an argument that is not there, or a folder with nothing in
/// it.
std::vector<Source> find_submissions(const std::vector<std::filesystem::path>& arguments);

/// A single file that nobody has read. It may include the headers beside it, and nothing else.
Source lone_submission(const std::filesystem::path& file);

}  // namespace gavel
