#include "judge/run/supervisor/view.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

namespace gavel::supervisor {

namespace fs = std::filesystem;

namespace {

constexpr int kDeepestFolder = 64;

void add_handle(std::vector<Descriptor>& handles, const char* path) {
  if (Descriptor handle{::open(path, O_PATH | O_CLOEXEC)}) handles.push_back(std::move(handle));
}

/// The room that a file takes. Even an empty one takes some, which bounds their number.
std::uint64_t room(const struct stat& status) {
  return std::max<std::uint64_t>(status.st_blocks * 512, 4096);
}

}  // namespace

View::View(std::vector<std::string> readable, bool jailed) : readable_(std::move(readable)) {
  if (jailed) {
    work_ = jail_.emplace(readable_).work();
    add_handle(read_handles_, root());
  } else {
    std::string name = fs::canonical(fs::temp_directory_path()) / "gavel-XXXXXX";
    checked(::mkdtemp(name.data()) != nullptr ? 0 : -1, "making the working folder " + name);
    work_ = name;
    for (const std::string& path : readable_) add_handle(read_handles_, path.c_str());
  }
  for (const char* device : kDevices) add_handle(device_handles_, device);
  work_handle_ = Descriptor(checked(::open(work_.c_str(), O_PATH | O_CLOEXEC), "opening the working folder"));
}

View::~View() {
  std::error_code ignored;
  if (!jail_) fs::remove_all(work_, ignored);
}

void View::limit_work(Bytes size) {
  work_size_ = size;
  if (jail_) jail_->limit_work(size);
}

void View::empty_work() {
  for (const fs::directory_entry& entry : fs::directory_iterator(work_)) fs::remove_all(entry);
}

bool View::overfull(pid_t program) const {
  if (jail_) return false;
  std::uint64_t used = 0;
  struct stat status {};
  std::error_code vanished;
  for (fs::recursive_directory_iterator entry(work_, vanished), end; entry != end;
       entry.increment(vanished)) {
    if (::lstat(entry->path().c_str(), &status) == 0) used += room(status);
    if (used > work_size_.count || entry.depth() > kDeepestFolder) return true;
  }
  const std::string held = "/proc/" + std::to_string(program) + "/fd";
  for (fs::directory_iterator entry(held, vanished), end; entry != end; entry.increment(vanished)) {
    const bool in_work = fs::read_symlink(*entry, vanished).string().starts_with(work_.string());
    if (in_work && ::stat(entry->path().c_str(), &status) == 0 && status.st_nlink == 0) used += room(status);
  }
  return used > work_size_.count;
}

}  // namespace gavel::supervisor
