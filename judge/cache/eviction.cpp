#include "judge/cache/eviction.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <vector>

namespace gavel {

namespace fs = std::filesystem;

namespace {

struct Entry {
  fs::path path;
  std::uint64_t size = 0;
  time_t used = 0;

  void add(const fs::path& file) {
    struct stat status {};
    if (::lstat(file.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return;
    size += (1 + status.st_size / kTallyUnit.count) * kTallyUnit.count;
    used = std::max(used, status.st_atime);
  }
};

std::vector<Entry> entries_of(const fs::path& folder) {
  std::vector<Entry> entries;
  for (const fs::directory_entry& found : fs::directory_iterator(folder)) {
    Entry& entry = entries.emplace_back(Entry{found});
    entry.add(found);
    std::error_code not_a_folder;
    for (const fs::path& file : fs::recursive_directory_iterator(found, not_a_folder)) entry.add(file);
  }
  std::ranges::sort(entries, {}, &Entry::used);
  return entries;
}

}  // namespace

Bytes tallied(const fs::path& root) { return {fs::file_size(root / kTallyFile) * kTallyUnit.count}; }

void evict(const fs::path& root, Bytes limit, bool alone) {
  const time_t recent = std::time(nullptr) - 3600;
  const auto removable = [&](const Entry& entry) { return alone || (entry.size > 0 && entry.used < recent); };
  for (const Entry& draft : entries_of(root / kDraftsFolder)) {
    if (removable(draft)) fs::remove_all(draft.path);
  }
  const std::vector<Entry> entries = entries_of(root / kEntriesFolder);
  std::uint64_t total = 0;
  for (const Entry& entry : entries) total += entry.size;
  for (const Entry& entry : entries) {
    if (total <= limit.count / 4 * 3 || !removable(entry)) continue;
    fs::remove_all(entry.path);
    total -= entry.size;
  }
  fs::resize_file(root / kTallyFile, total / kTallyUnit.count);
}

}  // namespace gavel
