#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/cache/hash.hpp"
#include "judge/run/request.hpp"
#include "judge/system/descriptor.hpp"
#include "judge/system/parallel.hpp"

namespace gavel {

/// The content-addressed store of tests, programs and results. Every entry appears in one step, so any number
/// of threads and processes may share it and be killed at any moment. A damaged entry counts as missing, and
/// the whole folder may be deleted at any time.
///
/// Copies of a Cache are one and the same. Nothing that is used through it is evicted, by any process, until
/// its last copy is destroyed; then it is trimmed to its limit.
class Cache {
 public:
  /// While a lease lives, no entry that has been used since it began is evicted by any process. It must not
  /// outlive its Cache.
  class Lease {
   public:
    explicit Lease(Cache& cache);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    /// The entries that any thread has used or written since it began, for `has_all`.
    std::vector<Hash> entries() const;

   private:
    Cache& cache_;
    std::uint64_t number_;
  };

  /// $GAVEL_CACHE, else $XDG_CACHE_HOME/gavel, bounded by $GAVEL_CACHE_SIZE. A copy of it lives until the
  /// process exits.
  static Cache for_user();

  Cache(const std::filesystem::path& root, Bytes limit);

  const std::filesystem::path& root() const;

  /// For a process that runs for long: from now on only its Lease objects keep entries from being evicted.
  void keep_only_leased();
  /// If the cache has outgrown its limit, drops the entries that were used longest ago and are not in use.
  void trim() const noexcept;
  /// Changes whenever a lease begins. What was learned about the machine before then may be out of date.
  std::uint64_t epoch() const;

  /// Data, found by its own hash.
  Hash put(std::string_view bytes);
  bool has(const Hash& hash) const;
  /// Throws if the data has gone or does not match its hash.
  Blob get(const Hash& hash) const;

  /// Short lists of texts, found by the hash of what they depend on.
  void remember(const Hash& key, const std::vector<std::string>& fields);
  std::optional<std::vector<std::string>> recall(const Hash& key) const;

  /// Folders of files that may be executed, found likewise.
  std::filesystem::path put_folder(const Hash& key, const std::vector<NamedBlob>& files);
  std::optional<std::filesystem::path> find_folder(const Hash& key) const;

  /// Whether these entries, of any kind, are all still there. That counts as a use of each.
  bool has_all(const std::vector<Hash>& keys) const;
  /// Throws if `path` lies in a folder of the cache and a file at or below it has gone. Call it after reading
  /// such files, so that what was missing is not blamed on their author.
  void require_whole(const std::filesystem::path& path) const;

  /// An empty file with no name, on the cache's disk.
  Descriptor scratch_file() const;

  /// Claims long work on `key` among all threads and processes until the result is dropped. It is empty if
  /// another has the claim.
  Descriptor try_claim(const Hash& key) const;

 private:
  struct State;

  std::filesystem::path entry(const Hash& key) const;
  bool use(const Hash& key, const std::filesystem::path& file) const;
  std::optional<std::vector<std::string>> read_fields(const Hash& key,
                                                      const std::filesystem::path& file) const;
  bool has_folder(const Hash& key, const std::filesystem::path& part) const;
  void write(const std::filesystem::path& file, std::string_view bytes, mode_t mode) const;
  void put_file(const Hash& key, std::string_view bytes);
  template <typename Store>
  void store(const Hash& key, Store write_entry);

  std::shared_ptr<State> state_;
};

}  // namespace gavel
