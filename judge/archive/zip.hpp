#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/cache/cache.hpp"

namespace gavel {

/// What a zip may hold.
struct ZipRules {
  Bytes size = mib(2048);  ///< Unpacked.
  std::size_t entries = 250'000;
  std::size_t depth = 32;
  /// An entry that cannot be unpacked, such as a damaged one or a link that leads out, does not get the whole
  /// zip refused. A link that leads nowhere takes its place, and `why_not_unpacked` tells the reason.
  bool lenient = false;
  /// Picks files by their paths in the zip. They are not unpacked, and count towards no limit.
  bool (*leaves_out)(const std::filesystem::path&) = nullptr;
};

/// Whether `path` is a file named NAME.zip.
bool is_zip(const std::filesystem::path& path);

/// The names of the entries, as they are stored. Throws UserError if the zip is damaged.
std::vector<std::string> names_in_zip(const std::filesystem::path& zip);

/// Whether a file or folder of this name is an archiver's or a file manager's by-product, such as __MACOSX.
bool is_litter(const std::filesystem::path& name);

/// If `link` stands in for an entry of a zip, why that was not unpacked: such as "is in the zip twice".
std::optional<std::string> why_not_unpacked(const std::filesystem::path& link);

/// Unpacks NAME.zip into a folder NAME in the cache, unless it is there already, and returns that folder.
/// Links, empty folders and executable bits are kept, and litter is left out. Throws UserError, before it
/// writes anything, for a zip that breaks `rules` or has a path or link that leaves it.
std::filesystem::path unpack_zip(Cache& cache, const std::filesystem::path& zip, const ZipRules& rules = {});

/// What the user would call a file that was unpacked: NAME.zip/FILE. Other paths stay as they are.
std::filesystem::path as_in_zip(const std::filesystem::path& path);
Diagnostic as_in_zip(Diagnostic diagnostic);

}  // namespace gavel
