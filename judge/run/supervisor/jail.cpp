#include "judge/run/supervisor/jail.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "judge/run/supervisor/view.hpp"
#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {

namespace fs = std::filesystem;

namespace {

/// Jails are built on top of a folder that every system has and that no toolchain lives in.
constexpr const char* kYard = "/sys";

void mount_memory(const fs::path& folder) {
  checked(
      ::mount("tmpfs", folder.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755,size=4m,nr_inodes=65536"),
      "mounting a tmpfs");
}

}  // namespace

void Jail::set_up() {
  mount_memory(kYard);
  Jail trial({});
  trial.limit_work(mib(1));
  // Changing root to the root changes nothing, and fails where a jail would.
  checked(::chroot("/"), "chroot");
}

Jail::Jail(const std::vector<std::string>& readable) {
  static unsigned long made = 0;
  root_ = fs::path(kYard) / std::to_string(++made);
  fs::create_directory(root_);
  mount_memory(root_);
  for (const std::string& path : readable) show(path);
  for (const char* device : kDevices) show(device);
  show("/proc");
  fs::create_symlink("/proc/self/fd", root_ / "dev/fd");
  fs::create_symlink("fd/0", root_ / "dev/stdin");
  fs::create_symlink("fd/1", root_ / "dev/stdout");
  fs::create_symlink("fd/2", root_ / "dev/stderr");
  fs::create_directory(work());

  mount_attr attributes{};
  attributes.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID;
  checked(::mount_setattr(AT_FDCWD, root_.c_str(), AT_RECURSIVE, &attributes, sizeof attributes),
          "making mounts read-only");
  mount_memory(work());
}

Jail::~Jail() {
  ::umount2(root_.c_str(), MNT_DETACH);
  ::rmdir(root_.c_str());
}

void Jail::limit_work(Bytes size) {
  if (size == work_size_) return;
  const std::string options = "size=" + std::to_string(size.count);
  checked(::mount(nullptr, work().c_str(), nullptr, MS_REMOUNT | MS_NOSUID | MS_NODEV, options.c_str()),
          "sizing the working folder");
  work_size_ = size;
}

void Jail::show(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return;
  const fs::path target = root_ / path.relative_path();
  // What is there already came with a folder above it.
  if (fs::exists(fs::symlink_status(target))) return;
  fs::create_directories(S_ISDIR(status.st_mode) ? target : target.parent_path());
  if (!S_ISDIR(status.st_mode)) checked(::mknod(target.c_str(), S_IFREG | 0444, 0), "making a mount point");
  checked(::mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
          "binding " + path.string());
}

}  // namespace gavel::supervisor
