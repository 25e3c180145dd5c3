#pragma once

#include <algorithm>
#include <climits>
#include <filesystem>

namespace gavel {

/// Whether a file can be made at this relative path, with room to spare for the folders above it.
inline bool is_usable_name(const std::filesystem::path& name) {
  const auto too_long = [](const std::filesystem::path& part) { return part.native().size() > NAME_MAX; };
  return name.native().size() <= PATH_MAX / 2 && name.native().find('\0') == std::string::npos &&
         std::none_of(name.begin(), name.end(), too_long);
}

}  // namespace gavel
