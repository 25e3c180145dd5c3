#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/cache/hash.hpp"
#include "judge/run/request.hpp"
#include "judge/system/parallel.hpp"

namespace gavel {

/// The content-addressed store of tests, programs and results. Every entry appears in one step, so any number
/// of threads and processes may share it and be killed at any moment. A damaged entry counts as missing.
class Cache {
 public:
  /// $GAVEL_CACHE, else $XDG_CACHE_HOME/gavel, bounded by $GAVEL_CACHE_SIZE.
  static Cache for_user();

  Cache(const std::filesystem::path& root, Bytes limit);
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  /// Drops the entries that were used longest ago, if the cache has outgrown its limit.
  ~Cache();

  const std::filesystem::path& root() const { return root_; }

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

  /// Claims long work on `key` among all threads and processes until the result is dropped. It is empty if
  /// another has the claim.
  Descriptor try_claim(const Hash& key) const;

 private:
  std::filesystem::path entry(const Hash& key) const;
  std::filesystem::path new_draft() const;
  void write(const std::filesystem::path& file, std::string_view bytes, mode_t mode);
  void put_file(const Hash& key, std::string_view bytes);

  std::filesystem::path root_;
  Bytes limit_;
  Descriptor in_use_;  ///< Every Gavel holds a shared lock on it.
  Descriptor tally_;
  mutable Memo<Hash, bool> verified_;
};

}  // namespace gavel
