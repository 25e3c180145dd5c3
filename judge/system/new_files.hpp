#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "judge/system/blob.hpp"

namespace gavel {

/// A file that is yet to be written. Its bytes are fetched only then, so a long list takes little memory.
struct NewFile {
  std::function<Blob()> bytes;
  bool executable = false;
};

/// The files for a folder or a zip, by their paths within it.
using NewFiles = std::map<std::string, NewFile>;

/// Whether nothing is at `path` but an empty folder.
bool is_vacant(const std::filesystem::path& path);

/// Lets `write` fill a hidden draft folder, and then moves all of that into `folder`, over any files of the
/// same names. If `write` throws, as on a full disk, `folder` stays as it was.
void write_together(const std::filesystem::path& folder,
                    const std::function<void(const std::filesystem::path& draft)>& write);

/// Writes `files` below `folder` in that way. `jobs` threads fetch and write them.
void write_files(const std::filesystem::path& folder, const NewFiles& files, std::size_t jobs = 1);

}  // namespace gavel
