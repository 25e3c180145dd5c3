#include "judge/run/supervisor/jail.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {

namespace fs = std::filesystem;

namespace {

/// Jails are built on top of a folder that every system has and that no toolchain lives in.
constexpr const char* kJailsFolder = "/sys";
/// Enough for folders and mount points, which is all that a jail's root holds.
constexpr Bytes kRootSize = mib(4);

}  // namespace

void mount_tmpfs(const fs::path& folder, Bytes size, unsigned long flags) {
  const std::string options = "mode=0755,nr_inodes=65536,size=" + std::to_string(size.count);
  checked(::mount("tmpfs", folder.c_str(), "tmpfs", flags | MS_NOSUID | MS_NODEV, options.c_str()),
          "mounting a tmpfs");
}

void Jail::set_up() {
  mount_tmpfs(kJailsFolder, kRootSize);
  const Jail trial({});
  mount_tmpfs(trial.work(), mib(1));
  mount_tmpfs(trial.work(), mib(2), MS_REMOUNT);
  // Changing root to the root changes nothing, and fails where a jail would.
  checked(::chroot("/"), "chroot");
}

Jail::Jail(const std::vector<std::string>& readable) {
  static unsigned long made = 0;
  root_ = fs::path(kJailsFolder) / std::to_string(++made);
  fs::create_directory(root_);
  mount_tmpfs(root_, kRootSize);
  for (const std::string& path : readable) bind(path);
  for (const char* device : kDevices) bind(device);
  bind("/proc");
  fs::create_symlink("/proc/self/fd", root_ / "dev/fd");
  fs::create_symlink("fd/0", root_ / "dev/stdin");
  fs::create_symlink("fd/1", root_ / "dev/stdout");
  fs::create_symlink("fd/2", root_ / "dev/stderr");
  fs::create_directory(work());

  mount_attr attributes{};
  attributes.attr_set = MOUNT_ATTR_RDONLY | MOUNT_ATTR_NOSUID;
  checked(::mount_setattr(AT_FDCWD, root_.c_str(), AT_RECURSIVE, &attributes, sizeof attributes),
          "making mounts read-only");
}

Jail::~Jail() {
  ::umount2(root_.c_str(), MNT_DETACH);
  ::rmdir(root_.c_str());
}

void Jail::bind(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return;
  const fs::path target = root_ / path.relative_path();
  // It is there already if a folder above it has been bound.
  if (fs::exists(fs::symlink_status(target))) return;
  fs::create_directories(S_ISDIR(status.st_mode) ? target : target.parent_path());
  if (!S_ISDIR(status.st_mode)) checked(::mknod(target.c_str(), S_IFREG | 0444, 0), "making a mount point");
  checked(::mount(path.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
          "binding " + path.string());
}

}  // namespace gavel::supervisor
