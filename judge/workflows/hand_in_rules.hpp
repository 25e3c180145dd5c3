#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "judge/archive/zip.hpp"
#include "judge/toolchain/project.hpp"

/// How students' folders and zips are read, for one problem and for a contest alike.
namespace gavel {

constexpr ZipRules kBatchZip{.lenient = true};
constexpr ZipRules kHandInZip{
    .size = kLargestSource, .entries = 10'000, .lenient = true, .leaves_out = is_clutter};
constexpr int kMostNestedZips = 3;

/// In order of name.
inline std::vector<std::filesystem::path> entries_without_litter(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries(std::filesystem::directory_iterator(folder), {});
  std::erase_if(entries, [](const std::filesystem::path& entry) { return is_litter(entry.filename()); });
  std::ranges::sort(entries);
  return entries;
}

/// Why a link that leads out of its folder, or nowhere, gives no file. The text follows the link's name.
inline std::string why_not_followed(const std::filesystem::path& link) {
  return why_not_unpacked(link).value_or(
      "is a link that leads out of the folder, or nowhere; it was not followed");
}

/// Whether a hand-in's own files are the cause of `error`, and not the machine.
inline bool is_caused_by_files(const std::filesystem::filesystem_error& error) {
  return error.code() == std::errc::permission_denied || error.code() == std::errc::filename_too_long ||
         error.code() == std::errc::too_many_symbolic_link_levels;
}

}  // namespace gavel
