#pragma once

#include <filesystem>

#include "judge/system/units.hpp"

namespace gavel {

constexpr const char* kEntriesFolder = "entries";
constexpr const char* kDraftsFolder = "drafts";

/// A file that grows by one byte for each unit written to the cache: a counter that needs no lock.
constexpr const char* kTallyFile = "tally";
constexpr Bytes kTallyUnit = kib(4);

/// At least the size of the cache at `root`, without walking it.
Bytes tallied(const std::filesystem::path& root);

/// Removes what was used longest ago until three quarters of `limit` are left. Unless this Gavel is `alone`
/// in the cache, what was used in the last hour stays.
void evict(const std::filesystem::path& root, Bytes limit, bool alone);

}  // namespace gavel
