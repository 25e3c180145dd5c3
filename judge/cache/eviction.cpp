#include "judge/cache/eviction.hpp"

#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <vector>

#include "judge/cache/leases.hpp"

namespace gavel {

namespace fs = std::filesystem;

namespace {

using cache_layout::kSizeUnit;

struct StoredEntry {
  fs::path path;
  std::uint64_t size = 0;
  cache_layout::FileTime used = 0;

  void add(const fs::path& file) {
    struct stat status {};
    if (::lstat(file.c_str(), &status) != 0) return;
    // Listing a folder changes its time of access, so only its time of change shows that it is in use.
    const bool is_folder = S_ISDIR(status.st_mode);
    used = std::max(used, cache_layout::file_time(is_folder ? status.st_mtim : status.st_atim));
    if (!is_folder) size += (1 + status.st_size / kSizeUnit.count) * kSizeUnit.count;
  }
};

/// Those that were used longest ago come first.
std::vector<StoredEntry> entries_in(const fs::path& folder) {
  std::vector<StoredEntry> entries;
  for (const fs::directory_entry& found : fs::directory_iterator(folder)) {
    StoredEntry& entry = entries.emplace_back(StoredEntry{found});
    entry.add(found);
    std::error_code stopped;
    for (fs::recursive_directory_iterator file(found, stopped), end; !stopped && file != end;
         file.increment(stopped))
      entry.add(*file);
  }
  std::ranges::sort(entries, {}, &StoredEntry::used);
  return entries;
}

}  // namespace

void evict(const fs::path& root, Bytes limit) {
  const fs::path counter = root / cache_layout::kSizeCounter;
  const auto is_within_limit = [&] { return fs::file_size(counter) * kSizeUnit.count <= limit.count; };
  if (!fs::exists(counter) || is_within_limit()) return;
  const Descriptor lock = cache_layout::lock_eviction(root, LOCK_EX);
  if (is_within_limit()) return;

  const std::uint64_t counted_before = fs::file_size(counter);
  const cache_layout::FileTime leased_from = oldest_lease(root);
  for (const StoredEntry& unfinished : entries_in(root / cache_layout::kUnfinished)) {
    if (unfinished.used < leased_from) fs::remove_all(unfinished.path);
  }
  const std::vector<StoredEntry> entries = entries_in(root / cache_layout::kEntries);
  std::uint64_t total = 0;
  for (const StoredEntry& entry : entries) total += entry.size;
  for (const StoredEntry& entry : entries) {
    if (total <= limit.count / 4 * 3 || entry.used >= leased_from) break;
    fs::remove_all(entry.path);
    total -= entry.size;
  }
  fs::resize_file(counter, total / kSizeUnit.count + (fs::file_size(counter) - counted_before));
}

}  // namespace gavel
