#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/cache/layout.hpp"

namespace gavel {

/// The leases that one process has on a cache. A lease is a piece of work in progress, and no entry that has
/// been used since it began may be evicted. Other processes learn when the oldest began from a locked file,
/// so a process that is killed holds nothing. Safe for many threads.
class LeaseTable {
 public:
  explicit LeaseTable(std::filesystem::path root);

  /// Returns the lease's number. If it `lists_entries`, `entries_of` will tell what was used. It counts as
  /// having begun at `start`, or with the lease before it if that is later.
  std::uint64_t begin(bool lists_entries, cache_layout::FileTime start = cache_layout::now());
  void end(std::uint64_t lease) noexcept;

  void note_use(const std::string& entry);
  std::vector<std::string> entries_of(std::uint64_t lease) const;

  /// The number and the start of the lease that began last.
  std::pair<std::uint64_t, cache_layout::FileTime> newest() const;

  /// Makes the cache's folders and this process's file in them again, if they have been deleted.
  void restore();

 private:
  struct Lease {
    cache_layout::FileTime start = 0;
    std::optional<std::set<std::string>> entries;
  };

  void publish();

  std::filesystem::path root_;
  std::filesystem::path file_;
  mutable std::mutex mutex_;
  Descriptor locked_;
  std::map<std::uint64_t, Lease> leases_;
  std::pair<std::uint64_t, cache_layout::FileTime> newest_;
};

/// When the oldest lease of any process began; the far future if there is none. The caller holds the eviction
/// lock. The files of dead processes are removed.
cache_layout::FileTime oldest_lease(const std::filesystem::path& root);

}  // namespace gavel
