#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "judge/toolchain/source.hpp"

namespace gavel {

/// Gives a program's `files` the relative names under which its compiler will take them. `sources` are the
/// ones to compile, with the main one first, and `folder` is where the program lies. Throws UserError at
/// `place` if the names cannot be those of files.
SourceFiles name_files(const std::map<std::filesystem::path, Blob>& files,
                       const std::vector<std::filesystem::path>& sources, const std::filesystem::path& folder,
                       const Language& language, const Place& place);

}  // namespace gavel
