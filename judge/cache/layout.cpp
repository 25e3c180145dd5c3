#include "judge/cache/layout.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <ctime>
#include <random>

namespace gavel::cache_layout {

FileTime now() {
  timespec time{};
  ::clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return file_time(time);
}

std::string unique_name() {
  thread_local std::mt19937_64 random = [] {
    std::random_device device;
    std::seed_seq seed{device(), device()};
    return std::mt19937_64(seed);
  }();
  return std::to_string(random());
}

Descriptor open_or_create(const std::filesystem::path& file) {
  return Descriptor(checked(
      ::open(file.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600),
      "cannot write to the cache " + file.parent_path().string() + " (set GAVEL_CACHE to another folder)"));
}

Descriptor lock_eviction(const std::filesystem::path& root, int mode) {
  Descriptor lock = open_or_create(root / "evicting");
  checked(uninterrupted([&] { return ::flock(lock.get(), mode); }), "locking the cache");
  return lock;
}

}  // namespace gavel::cache_layout
