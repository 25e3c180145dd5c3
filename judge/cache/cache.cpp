#include "judge/cache/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <ctime>
#include <random>

#include "judge/cache/eviction.hpp"
#include "judge/system/fields.hpp"
#include "judge/system/files.hpp"
#include "judge/system/installation.hpp"

namespace gavel {
namespace {

constexpr Bytes kDefaultLimit = mib(4096);
constexpr Bytes kLargestSummed = mib(16);
/// Lists the name and the checksum of each file of a folder.
constexpr const char* kManifest = ".manifest";

/// The time of change that an entry's file is given. It follows from the size, so one `stat` shows whether
/// anything has changed the file or cut it short since.
time_t stamp(std::uint64_t size) { return static_cast<time_t>(1'000'000'000 + size % 100'000'000); }

/// Whether `file` is as it was written. Notes the use in its time of access, which eviction goes by.
bool use(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0 || status.st_mtime != stamp(status.st_size)) return false;
  if (std::time(nullptr) - status.st_atime > 60) {
    const std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    ::utimensat(AT_FDCWD, file.c_str(), times.data(), 0);
  }
  return true;
}

std::string join(const std::vector<std::string>& fields) {
  const std::string text = join_fields(fields);
  return hash_of(text) + text;
}

std::optional<std::vector<std::string>> read_fields(const fs::path& file) {
  if (!use(file)) return std::nullopt;
  const Blob bytes = read_file(file);
  const std::string_view hash = bytes.view().substr(0, 64);
  const std::string_view text = bytes.view().substr(hash.size());
  if (hash != hash_of(text)) return std::nullopt;
  return split_fields(text);
}

/// Shows damage that left a file's size and time alone. It is several times quicker than a hash, but would
/// still slow every compile if it took in a precompiled header.
std::string checksum(std::string_view bytes) {
  return std::to_string(bytes.size() > kLargestSummed.count ? 0 : std::hash<std::string_view>()(bytes));
}

Descriptor open_lock(const fs::path& file) {
  return Descriptor(checked(
      ::open(file.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600),
      "cannot write to the cache " + file.parent_path().string() + " (set GAVEL_CACHE to another folder)"));
}

}  // namespace

Cache Cache::for_user() {
  std::optional<fs::path> root = environment("GAVEL_CACHE");
  if (!root) root = user_folder("XDG_CACHE_HOME", ".cache");
  if (!root) throw UserError({}, "there is no folder for the cache", "set GAVEL_CACHE or HOME");
  const auto size = environment("GAVEL_CACHE_SIZE");
  return {*root, size ? parse_bytes(*size, {"GAVEL_CACHE_SIZE"}) : kDefaultLimit};
}

Cache::Cache(const fs::path& root, Bytes limit)
    : root_(fs::weakly_canonical(fs::absolute(root)) / "v1"), limit_(limit) {
  std::error_code shown_by_open;
  // It holds answers, so other users have no business in it.
  if (fs::create_directories(root_, shown_by_open)) fs::permissions(root_, fs::perms::owner_all);
  in_use_ = open_lock(root_ / "lock");
  checked(uninterrupted([&] { return ::flock(in_use_.get(), LOCK_SH); }), "locking the cache");
  fs::create_directory(root_ / kDraftsFolder);
  fs::create_directory(root_ / kEntriesFolder);
  tally_ = open_lock(root_ / kTallyFile);
}

Cache::~Cache() {
  try {
    if (tallied(root_) > limit_) evict(root_, limit_, ::flock(in_use_.get(), LOCK_EX | LOCK_NB) == 0);
  } catch (const std::exception&) {
    // The work is done and its results are sound; the next run tidies up.
  }
}

fs::path Cache::entry(const Hash& key) const { return root_ / kEntriesFolder / key.substr(0, 40); }

fs::path Cache::new_draft() const {
  thread_local std::mt19937_64 random(std::random_device{}());
  return root_ / kDraftsFolder / std::to_string(random());
}

void Cache::write(const fs::path& file, std::string_view bytes, mode_t mode) {
  // Counted first, so that what a killed run leaves behind is counted too.
  tally_.write_all(std::string(1 + bytes.size() / kTallyUnit.count, '.'), "cannot write to the cache");
  write_file(file, bytes);
  const std::array<timespec, 2> times{{{0, UTIME_NOW}, {stamp(bytes.size()), 0}}};
  checked(::chmod(file.c_str(), mode), file.native());
  checked(::utimensat(AT_FDCWD, file.c_str(), times.data(), 0), file.native());
}

void Cache::put_file(const Hash& key, std::string_view bytes) {
  const fs::path draft = new_draft();
  write(draft, bytes, 0644);
  fs::rename(draft, entry(key));
}

Hash Cache::put(std::string_view bytes) {
  Hash hash = hash_of(bytes);
  if (!has(hash)) put_file(hash, bytes);
  return hash;
}

bool Cache::has(const Hash& hash) const { return use(entry(hash)); }

Blob Cache::get(const Hash& hash) const {
  if (has(hash)) {
    Blob bytes = read_file(entry(hash));
    if (verified_.get(hash, [&] { return hash_of(bytes.view()) == hash; })) return bytes;
    fs::remove(entry(hash));
  }
  throw std::runtime_error("the cache entry " + entry(hash).string() +
                           " was damaged or removed; run the command again to make it anew");
}

void Cache::remember(const Hash& key, const std::vector<std::string>& fields) { put_file(key, join(fields)); }

std::optional<std::vector<std::string>> Cache::recall(const Hash& key) const {
  return read_fields(entry(key));
}

fs::path Cache::put_folder(const Hash& key, const std::vector<NamedBlob>& files) {
  const fs::path draft = new_draft();
  std::vector<std::string> manifest;
  for (const NamedBlob& file : files) {
    write(draft / file.name, file.bytes.view(), 0755);
    manifest.insert(manifest.end(), {file.name, checksum(file.bytes.view())});
  }
  write(draft / kManifest, join(manifest), 0644);

  fs::path folder = entry(key);
  // A whole folder that is there already may be in use, and stays; a damaged one gives way.
  if (::rename(draft.c_str(), folder.c_str()) != 0) {
    if (!find_folder(key)) {
      checked(::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE),
              folder.native());
    }
    fs::remove_all(draft);
  }
  return folder;
}

std::optional<fs::path> Cache::find_folder(const Hash& key) const {
  fs::path folder = entry(key);
  const auto manifest = read_fields(folder / kManifest);
  if (!manifest) return std::nullopt;
  for (std::size_t at = 0; at + 1 < manifest->size(); at += 2) {
    const fs::path file = folder / (*manifest)[at];
    if (!use(file) || checksum(read_file(file).view()) != (*manifest)[at + 1]) return std::nullopt;
  }
  return folder;
}

Descriptor Cache::try_claim(const Hash& key) const {
  Descriptor claim = open_lock(root_ / kDraftsFolder / key);
  return ::flock(claim.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(claim) : Descriptor();
}

}  // namespace gavel
