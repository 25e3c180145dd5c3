#pragma once

#include <filesystem>

#include "judge/cache/cache.hpp"

namespace gavel {

/// What a zip may hold.
struct ZipRules {
  Bytes size = mib(2048);  ///< Unpacked.
  std::size_t entries = 250'000;
  std::size_t depth = 32;
  /// A link that leads out of the zip is made to lead nowhere, and does not get the whole zip refused.
  bool cut_links = false;
};

/// Whether `path` is a file named NAME.zip.
bool is_zip(const std::filesystem::path& path);

/// Whether a file or folder of this name is an archiver's or a file manager's by-product, such as __MACOSX.
bool is_litter(const std::filesystem::path& name);

/// Unpacks NAME.zip into a folder NAME in the cache, unless it is there already, and returns that folder.
/// Links, empty folders and executable bits are kept, and litter is left out. Throws UserError, before it
/// writes anything, for a zip that breaks `rules` or has a path or link that leaves it.
std::filesystem::path unpack_zip(Cache& cache, const std::filesystem::path& zip, const ZipRules& rules = {});

}  // namespace gavel
