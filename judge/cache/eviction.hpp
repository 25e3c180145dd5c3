#pragma once

#include <filesystem>

#include "judge/system/units.hpp"

namespace gavel {

/// If the cache at `root` has outgrown `limit`, removes what was used longest ago until three quarters of the
/// limit are left. What any process has under a lease stays. A cache within its limit costs one `stat`.
void evict(const std::filesystem::path& root, Bytes limit);

}  // namespace gavel
