#include "judge/cache/leases.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <limits>

namespace gavel {

namespace fs = std::filesystem;

LeaseTable::LeaseTable(fs::path root)
    : root_(std::move(root)), file_(root_ / cache_layout::kLeases / cache_layout::unique_name()) {}

std::uint64_t LeaseTable::begin(bool lists_entries, cache_layout::FileTime start) {
  const std::scoped_lock lock(mutex_);
  newest_ = {newest_.first + 1, std::max(start, newest_.second)};
  Lease& lease = leases_[newest_.first] = {newest_.second};
  if (lists_entries) lease.entries.emplace();
  try {
    publish();
  } catch (const std::exception&) {
    leases_.erase(newest_.first);
    throw;
  }
  return newest_.first;
}

void LeaseTable::end(std::uint64_t lease) noexcept {
  const std::scoped_lock lock(mutex_);
  if (leases_.erase(lease) == 0) return;
  if (leases_.empty()) {
    ::unlink(file_.c_str());
    locked_ = {};
    return;
  }
  try {
    publish();
  } catch (const std::exception&) {
    // The earlier time stays in the file, which only keeps more entries than is needed.
  }
}

void LeaseTable::note_use(const std::string& entry) {
  const std::scoped_lock lock(mutex_);
  for (auto& [number, lease] : leases_) {
    if (lease.entries) lease.entries->insert(entry);
  }
}

std::vector<std::string> LeaseTable::entries_of(std::uint64_t lease) const {
  const std::scoped_lock lock(mutex_);
  const std::set<std::string> entries = leases_.at(lease).entries.value_or(std::set<std::string>());
  return {entries.begin(), entries.end()};
}

std::pair<std::uint64_t, cache_layout::FileTime> LeaseTable::newest() const {
  const std::scoped_lock lock(mutex_);
  return newest_;
}

void LeaseTable::restore() {
  const std::scoped_lock lock(mutex_);
  if (::access(file_.c_str(), F_OK) != 0) publish();
}

void LeaseTable::publish() {
  if (::access(file_.c_str(), F_OK) != 0) {
    std::error_code reported_below;
    // It holds answers, so other users have no business in it.
    if (fs::create_directories(root_, reported_below)) fs::permissions(root_, fs::perms::owner_all);
    // An eviction must not find the new file before it is locked, and take it for that of a dead process.
    const Descriptor no_eviction = cache_layout::lock_eviction(root_, LOCK_SH);
    for (const char* folder : {cache_layout::kEntries, cache_layout::kUnfinished, cache_layout::kLeases})
      fs::create_directory(root_ / folder);
    if (leases_.empty()) return;
    locked_ = cache_layout::open_or_create(file_);
    checked(::flock(locked_.get(), LOCK_EX | LOCK_NB), "locking the cache");
  }
  const cache_layout::FileTime start = leases_.begin()->second.start;
  const std::array<timespec, 2> times{
      {{0, UTIME_OMIT}, {start / cache_layout::kSecond, start % cache_layout::kSecond}}};
  checked(::futimens(locked_.get(), times.data()), file_.native());
}

cache_layout::FileTime oldest_lease(const fs::path& root) {
  auto oldest = std::numeric_limits<cache_layout::FileTime>::max();
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(root / cache_layout::kLeases, none)) {
    const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!opened || ::fstat(opened.get(), &status) != 0) continue;
    if (::flock(opened.get(), LOCK_SH | LOCK_NB) == 0) {
      ::unlink(file.c_str());
    } else {
      oldest = std::min(oldest, cache_layout::file_time(status.st_mtim));
    }
  }
  return oldest;
}

}  // namespace gavel
