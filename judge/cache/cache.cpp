#include "judge/cache/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <set>

#include "judge/cache/eviction.hpp"
#include "judge/cache/leases.hpp"
#include "judge/system/fields.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

constexpr Bytes kDefaultLimit = mib(4096);
constexpr Bytes kLargestSummed = mib(16);
/// A process's own lease also covers what was used this long before it began. So a command that follows
/// another need not mark each entry again.
constexpr cache_layout::FileTime kRecentUse = 60 * cache_layout::kSecond;
constexpr std::size_t kMostVerified = 100'000;
/// Lists the name and the checksum of each file of a folder. Its time of access is that of the whole folder.
constexpr const char* kManifest = ".manifest";

/// The time of change that an entry's file is given. It follows from the size, so one `stat` shows whether
/// anything has changed the file or cut it short since.
time_t stamp(std::uint64_t size) { return static_cast<time_t>(1'000'000'000 + size % 100'000'000); }

bool is_as_written(const fs::path& file, struct stat& status) {
  return ::stat(file.c_str(), &status) == 0 && status.st_mtime == stamp(status.st_size);
}

/// Nothing if the file has been deleted. Any other failure is the machine's, and so is no UserError.
std::optional<Blob> read_entry(const fs::path& file) {
  const int opened = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0 && errno == ENOENT) return std::nullopt;
  if (opened < 0) checked(opened, "cannot read the cache entry " + file.string());
  return Blob::of(Descriptor(opened));
}

std::string with_hash(const std::vector<std::string>& fields) {
  const std::string text = join_fields(fields);
  return hash_of(text) + text;
}

/// Shows damage that left a file's size and time alone. It is several times quicker than a hash, but would
/// still slow every compile if it took in a precompiled header.
std::string checksum(std::string_view bytes) {
  return std::to_string(bytes.size() > kLargestSummed.count ? 0 : std::hash<std::string_view>()(bytes));
}

std::runtime_error lost_entry(const fs::path& entry) {
  return std::runtime_error("the cache entry " + entry.string() +
                            " was damaged or removed; run the command again to make it anew");
}

}  // namespace

struct Cache::State {
  State(fs::path root, Bytes limit) : root(std::move(root)), limit(limit) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    leases.end(own_lease);
    trim();
  }

  void trim() const noexcept {
    try {
      evict(root, limit);
    } catch (const std::exception&) {
      // The work is done and its results are sound. A later run will trim the cache.
    }
  }

  /// Calls `is_whole` unless it has already passed for `identity`.
  template <typename Check>
  bool verify_once(const std::string& identity, Check is_whole) {
    if (const std::scoped_lock lock(mutex); verified.contains(identity)) return true;
    if (!is_whole()) return false;
    const std::scoped_lock lock(mutex);
    if (verified.size() == kMostVerified) verified.clear();
    verified.insert(identity);
    return true;
  }

  fs::path root;
  std::string entries = (root / cache_layout::kEntries / "").native();  ///< It ends in a slash.
  Bytes limit;
  LeaseTable leases{root};
  std::uint64_t own_lease = leases.begin(false, cache_layout::now() - kRecentUse);
  std::mutex mutex;
  std::set<std::string> verified;
};

Cache::Lease::Lease(Cache& cache) : cache_(cache), number_(cache.state_->leases.begin(true)) {}
Cache::Lease::~Lease() { cache_.state_->leases.end(number_); }
std::vector<Hash> Cache::Lease::entries() const { return cache_.state_->leases.entries_of(number_); }

Cache Cache::for_user() {
  static Memo<fs::path, Cache> opened;
  std::optional<fs::path> root = environment("GAVEL_CACHE");
  if (!root) root = user_folder("XDG_CACHE_HOME", ".cache");
  if (!root) throw UserError({}, "there is no folder for the cache", "set GAVEL_CACHE or HOME");
  return opened.get(*root, [&] {
    const auto size = environment("GAVEL_CACHE_SIZE");
    return Cache(*root, size ? parse_bytes(*size, {"GAVEL_CACHE_SIZE"}) : kDefaultLimit);
  });
}

Cache::Cache(const fs::path& root, Bytes limit)
    : state_(std::make_shared<State>(fs::weakly_canonical(fs::absolute(root)) / "v1", limit)) {}

const fs::path& Cache::root() const { return state_->root; }
void Cache::keep_only_leased() { state_->leases.end(state_->own_lease); }
void Cache::trim() const noexcept { state_->trim(); }
std::uint64_t Cache::epoch() const { return state_->leases.newest().first; }

fs::path Cache::entry(const Hash& key) const { return state_->entries + key.substr(0, 40); }

/// Whether `file` is as it was written. Marks it as used, by its time of access, which eviction goes by.
bool Cache::use(const Hash& key, const fs::path& file) const {
  struct stat status {};
  if (!is_as_written(file, status)) return false;
  if (cache_layout::file_time(status.st_atim) < state_->leases.newest().second) {
    state_->leases.restore();
    const Descriptor no_eviction = cache_layout::lock_eviction(root(), LOCK_SH);
    const std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    if (::utimensat(AT_FDCWD, file.c_str(), times.data(), 0) != 0 && errno == ENOENT) return false;
  }
  state_->leases.note_use(key);
  return true;
}

std::optional<std::vector<std::string>> Cache::read_fields(const Hash& key, const fs::path& file) const {
  const std::optional<Blob> bytes = use(key, file) ? read_entry(file) : std::nullopt;
  if (!bytes) return std::nullopt;
  const std::string_view hash = bytes->view().substr(0, 64);
  const std::string_view text = bytes->view().substr(hash.size());
  if (hash != hash_of(text)) return std::nullopt;
  return split_fields(text);
}

void Cache::write(const fs::path& file, std::string_view bytes, mode_t mode) const {
  // It is counted first, so that what a killed run leaves behind is counted too.
  cache_layout::open_or_create(root() / cache_layout::kSizeCounter)
      .write_all(std::string(1 + bytes.size() / cache_layout::kSizeUnit.count, '.'),
                 "cannot write to the cache");
  write_file(file, bytes);
  const std::array<timespec, 2> times{{{0, UTIME_NOW}, {stamp(bytes.size()), 0}}};
  checked(::chmod(file.c_str(), mode), file.native());
  checked(::utimensat(AT_FDCWD, file.c_str(), times.data(), 0), file.native());
}

/// Has `write_entry` write at a new path and move that into place. It starts again if the cache is deleted
/// meanwhile.
template <typename Store>
void Cache::store(const Hash& key, Store write_entry) {
  for (int attempts_left = 4;; --attempts_left) {
    const fs::path unfinished = root() / cache_layout::kUnfinished / cache_layout::unique_name();
    try {
      state_->leases.restore();
      write_entry(unfinished);
      return state_->leases.note_use(key);
    } catch (const std::system_error& error) {
      std::error_code ignored;
      fs::remove_all(unfinished, ignored);
      if (attempts_left == 0 || error.code() != std::errc::no_such_file_or_directory) throw;
      fs::create_directory(entry(key).parent_path(), ignored);
    }
  }
}

void Cache::put_file(const Hash& key, std::string_view bytes) {
  store(key, [&](const fs::path& unfinished) {
    write(unfinished, bytes, 0644);
    fs::rename(unfinished, entry(key));
  });
}

Hash Cache::put(std::string_view bytes) {
  Hash hash = hash_of(bytes);
  if (!has(hash)) put_file(hash, bytes);
  return hash;
}

bool Cache::has(const Hash& hash) const { return use(hash, entry(hash)); }

Blob Cache::get(const Hash& hash) const {
  const std::optional<Blob> bytes = has(hash) ? read_entry(entry(hash)) : std::nullopt;
  if (!bytes) throw lost_entry(entry(hash));
  if (!state_->verify_once(hash, [&] { return hash_of(bytes->view()) == hash; })) {
    fs::remove(entry(hash));
    throw lost_entry(entry(hash));
  }
  return *bytes;
}

void Cache::remember(const Hash& key, const std::vector<std::string>& fields) {
  put_file(key, with_hash(fields));
}

std::optional<std::vector<std::string>> Cache::recall(const Hash& key) const {
  return read_fields(key, entry(key));
}

fs::path Cache::put_folder(const Hash& key, const std::vector<NamedBlob>& files) {
  fs::path folder = entry(key);
  store(key, [&](const fs::path& unfinished) {
    std::vector<std::string> manifest;
    for (const NamedBlob& file : files) {
      write(unfinished / file.name, file.bytes.view(), 0755);
      manifest.insert(manifest.end(), {file.name, checksum(file.bytes.view())});
    }
    write(unfinished / kManifest, with_hash(manifest), 0644);
    // Writing makes the folders that are missing, so a deletion half way has caused no error yet.
    for (const NamedBlob& file : files) checked(::access((unfinished / file.name).c_str(), F_OK), file.name);
    if (::rename(unfinished.c_str(), folder.c_str()) == 0) return;
    // A whole folder that is there already may be in use, and stays. A damaged one gives way.
    if (!find_folder(key))
      checked(::renameat2(AT_FDCWD, unfinished.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE),
              folder.native());
    fs::remove_all(unfinished);
  });
  return folder;
}

std::optional<fs::path> Cache::find_folder(const Hash& key) const {
  fs::path folder = entry(key);
  const auto manifest = read_fields(key, folder / kManifest);
  if (!manifest) return std::nullopt;
  struct stat status {};
  for (std::size_t at = 0; at + 1 < manifest->size(); at += 2) {
    const fs::path file = folder / (*manifest)[at];
    if (!is_as_written(file, status)) return std::nullopt;
    // Every write moves a file's time of status change, so the file is read again only after one.
    const std::string identity =
        file.string() + " " + std::to_string(cache_layout::file_time(status.st_ctim));
    const auto is_whole = [&] {
      const std::optional<Blob> bytes = read_entry(file);
      return bytes && checksum(bytes->view()) == (*manifest)[at + 1];
    };
    if (!state_->verify_once(identity, is_whole)) return std::nullopt;
  }
  return folder;
}

/// Whether the folder's files at or below `part` are there. Unlike `find_folder`, it does not read them.
bool Cache::has_folder(const Hash& key, const fs::path& part) const {
  const std::string folder = entry(key);
  const auto manifest = read_fields(key, entry(key) / kManifest);
  struct stat status {};
  for (std::size_t at = 0; manifest && at < manifest->size(); at += 2) {
    const std::string file = folder + "/" + (*manifest)[at];
    if (file.starts_with(part.native()) && !is_as_written(file, status)) return false;
  }
  return manifest.has_value();
}

bool Cache::has_all(const std::vector<Hash>& keys) const {
  return std::ranges::all_of(keys, [&](const Hash& key) {
    return fs::is_directory(entry(key)) ? has_folder(key, entry(key)) : has(key);
  });
}

void Cache::require_whole(const fs::path& path) const {
  const fs::path entries = root() / cache_layout::kEntries;
  if (path == entries || !path.is_absolute() || !is_within(path, entries)) return;
  const Hash key = *path.lexically_relative(entries).begin();
  if (!has_folder(key, path)) throw lost_entry(entry(key));
}

Descriptor Cache::scratch_file() const {
  state_->leases.restore();
  const fs::path name = root() / cache_layout::unique_name();
  Descriptor file = cache_layout::open_or_create(name);
  ::unlink(name.c_str());
  return file;
}

Descriptor Cache::try_claim(const Hash& key) const {
  state_->leases.restore();
  Descriptor claim = cache_layout::open_or_create(root() / cache_layout::kUnfinished / key);
  return ::flock(claim.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(claim) : Descriptor();
}

}  // namespace gavel
