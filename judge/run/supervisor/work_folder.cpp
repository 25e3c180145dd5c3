#include "judge/run/supervisor/work_folder.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

#include <array>
#include <cstdlib>

#include "judge/run/supervisor/jail.hpp"
#include "judge/system/folder_walk.hpp"

namespace gavel::supervisor {
namespace {

/// The time that an unused folder shows. Making or removing a file in the folder sets the real time.
constexpr timespec kUnusedSince{1'000'000'000, 0};
/// About what the kernel needs for a file of a tmpfs, apart from its contents.
constexpr Bytes kInodeSize = kib(1);

/// Removes all that it can below `folder`, however deeply nested, with one descriptor and no recursion.
void remove_contents(Descriptor folder) {
  for (std::size_t depth = 0; folder;) {
    Descriptor inner;
    bool stuck = false;
    list_folder(folder.get(), [&](const char* name) {
      if (::unlinkat(folder.get(), name, 0) == 0 || ::unlinkat(folder.get(), name, AT_REMOVEDIR) == 0)
        return true;
      if (errno == ENOTEMPTY) {
        // Only without the sandbox can a program lock a folder, and only there does this call succeed.
        ::fchmodat(folder.get(), name, S_IRWXU, 0);
        inner = open_entry(folder.get(), name, O_DIRECTORY);
      }
      stuck = !inner;
      return false;
    });
    if (stuck || (!inner && depth == 0)) return;
    depth = inner ? depth + 1 : depth - 1;
    folder = inner ? std::move(inner) : open_entry(folder.get(), "..", O_DIRECTORY);
  }
}

Bytes free_space(const struct statfs& disk) {
  // Some file systems report no total, because they have none.
  if (disk.f_files > 0 && disk.f_ffree == 0) return {};
  if (disk.f_blocks == 0) return {UINT64_MAX};
  return {(::geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_bsize};
}

}  // namespace

WorkFolder::WorkFolder(const std::optional<std::filesystem::path>& mount_point, const Layers& layers)
    : layers_(layers), in_memory_(mount_point), path_(mount_point.value_or("")) {}

WorkFolder::~WorkFolder() {
  if (handle_) discard();
}

void WorkFolder::create() {
  if (in_memory_) {
    mount_tmpfs(path_, capacity_);
  } else {
    std::string name = std::filesystem::canonical(std::filesystem::temp_directory_path()) / "gavel-XXXXXX";
    checked(::mkdtemp(name.data()) != nullptr ? 0 : -1, "making the working folder " + name);
    path_ = name;
  }
  handle_ = Descriptor(checked(::open(path_.c_str(), O_PATH | O_CLOEXEC), "opening the working folder"));
  struct stat status {};
  checked(::fstat(handle_.get(), &status), "fstat");
  device_ = status.st_dev;
}

void WorkFolder::discard() {
  Descriptor folder = std::move(handle_);
  if (in_memory_) {
    ::umount2(path_.c_str(), MNT_DETACH);
    return;
  }
  try {
    ::chmod(path_.c_str(), S_IRWXU);
    remove_contents(std::move(folder));
    ::rmdir(path_.c_str());
  } catch (const std::system_error&) {
    // What cannot be removed stays behind. The next run gets another folder, so it is not affected.
    return;
  }
}

void WorkFolder::prepare(Bytes capacity) {
  if (handle_ && deleted()) discard();
  const bool resized = std::exchange(capacity_, capacity) != capacity;
  if (!handle_) {
    create();
  } else if (in_memory_ && resized) {
    mount_tmpfs(path_, capacity_, MS_REMOUNT);
  }
  // If this fails the folder counts as written, which costs only time.
  const std::array times{kUnusedSince, kUnusedSince};
  ::syscall(SYS_utimensat, handle_.get(), ".", times.data(), 0, layers_.filter_key);
}

void WorkFolder::clear() {
  if (handle_ && written()) discard();
}

bool WorkFolder::written() const {
  // A program that may change times and modes could hide what it did.
  if (layers_.many_processes && (layers_.namespaces || !layers_.seccomp)) return true;
  struct stat status {};
  return ::fstat(handle_.get(), &status) != 0 || status.st_mtim.tv_sec != kUnusedSince.tv_sec;
}

bool WorkFolder::deleted() const {
  return !in_memory_ && ::access(path_.c_str(), F_OK) != 0 && errno == ENOENT;
}

WorkFolder::Use WorkFolder::measure() const {
  Use use;
  if (in_memory_ && !written()) return use;
  struct statfs disk {};
  checked(::fstatfs(handle_.get(), &disk), "measuring the working folder");
  if (in_memory_) {
    use.taken = {(disk.f_blocks - disk.f_bfree) * disk.f_bsize +
                 (disk.f_files - disk.f_ffree) * kInodeSize.count};
    // Running out of inodes is the same fault as running out of room.
    if (disk.f_ffree == 0) use.taken = std::max(use.taken, capacity_ + kInodeSize);
    return use;
  }
  use.free_disk = free_space(disk);
  const auto add = [&](const FolderEntry& entry) { use.taken = use.taken + room_taken(entry.status); };
  use.too_deep = written() && !walk_folder(handle_.get(), add);
  return use;
}

}  // namespace gavel::supervisor
