#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>

#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

/// What lies in the cache's folder.
namespace gavel::cache_layout {

constexpr const char* kEntries = "entries";
/// Entries are written here, and then moved into place in one step.
constexpr const char* kUnfinished = "drafts";
/// Holds a locked file for each process that has work in progress. Its time of change is when that work
/// began.
constexpr const char* kLeases = "leases";
/// A file that grows by one byte for each unit written to the cache, so that counting needs no lock.
constexpr const char* kSizeCounter = "tally";
constexpr Bytes kSizeUnit = kib(4);

/// Nanoseconds on the clock that file times are taken from.
using FileTime = std::int64_t;

constexpr FileTime kSecond = 1'000'000'000;
constexpr FileTime file_time(const timespec& time) { return time.tv_sec * kSecond + time.tv_nsec; }
FileTime now();

/// A name that no other thread or process will pick.
std::string unique_name();

/// Opens a file of the cache for appending. It is made if it is not there.
Descriptor open_or_create(const std::filesystem::path& file);

/// Waits for the lock that keeps eviction (LOCK_EX) apart from the marking of entries as used (LOCK_SH).
Descriptor lock_eviction(const std::filesystem::path& root, int mode);

}  // namespace gavel::cache_layout
