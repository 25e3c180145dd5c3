#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "judge/cache/cache.hpp"
#include "judge/cache/layout.hpp"

namespace gavel {

/// Makes keys cover files that are known only once the work is done, such as the headers that a compiler
/// read.
///
/// The key of what is known beforehand leads to a record in the cache, which holds a random version and,
/// after the work, the files and their state. The version stays for as long as those files are unchanged, so
/// a key that includes it is known before the work and is the same after it. Safe for many threads.
class DependencyRecords {
 public:
  /// The key of one version of a piece of work.
  struct Version {
    Hash known;  ///< Covers what is known beforehand.
    Hash key;    ///< Covers the files too. Results are stored under this.
  };

  explicit DependencyRecords(Cache& cache) : cache_(cache) {}

  /// The current version, which is a new one if a file of the last has changed, appeared or gone.
  Version current(const Hash& known);

  /// Records the files and folders that work which began at `start` depended on. They need not exist. Call it
  /// before storing the result.
  void record(const Version& version, std::vector<std::string> files, cache_layout::FileTime start);

  /// What was recorded for `version`; nothing if that record has been lost.
  std::optional<std::vector<std::string>> files_of(const Version& version) const;

 private:
  struct FileState {
    std::string summary;  ///< Empty if there is no such file.
    cache_layout::FileTime changed = 0;
  };

  static FileState state_of(const std::string& file);

  Cache& cache_;
  std::mutex mutex_;
  /// The programs of a batch use the same few hundred headers, so each is looked at once in an epoch.
  std::unordered_map<std::string, FileState> states_;
  std::uint64_t epoch_ = 0;
};

}  // namespace gavel
