// Runs a command as it would run on a more restricted machine.
// Usage: restricted [small-tmpdir] [as-nobody] [no-namespaces] [no-mounts] [no-landlock] [no-seccomp]
//                   -- COMMAND...

#include <grp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

namespace {

/// Puts a disk of 4 MiB on $TMPDIR, which only this process and its descendants see.
bool mount_small_tmpdir() {
  const std::string user = std::to_string(::geteuid());
  const std::string group = std::to_string(::getegid());
  if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
  std::ofstream("/proc/self/setgroups") << "deny";
  std::ofstream("/proc/self/uid_map") << "1000 " + user + " 1";
  std::ofstream("/proc/self/gid_map") << "1000 " + group + " 1";
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && ::mount("tmpfs", folder, "tmpfs", 0, "size=4m") == 0;
}

}  // namespace

int main(int /*argc*/, char** argv) {
  scmp_filter_ctx filter = ::seccomp_init(SCMP_ACT_ALLOW);
  const auto deny = [&](int call, int error, auto... tests) {
    return ::seccomp_rule_add(filter, SCMP_ACT_ERRNO(error), call, sizeof...(tests), tests...) == 0;
  };
  const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
  bool fine = true;
  for (++argv; *argv != nullptr && std::string_view(*argv) != "--"; ++argv) {
    const std::string_view word = *argv;
    if (word == "small-tmpdir") {
      fine &= mount_small_tmpdir();
    } else if (word == "as-nobody") {
      constexpr uid_t kNobody = 65534;
      fine &= ::setgroups(0, nullptr) == 0 && ::setgid(kNobody) == 0 && ::setuid(kNobody) == 0;
    } else if (word == "no-namespaces") {  // As in Docker.
      fine &= deny(SCMP_SYS(clone), EPERM, new_user) && deny(SCMP_SYS(unshare), EPERM) &&
              deny(SCMP_SYS(clone3), ENOSYS);
    } else if (word == "no-mounts") {  // As on Ubuntu 24.04.
      fine &= deny(SCMP_SYS(mount), EACCES);
    } else if (word == "no-landlock") {
      fine &= deny(SCMP_SYS(landlock_create_ruleset), ENOSYS);
    } else if (word == "no-seccomp") {
      fine &= deny(SCMP_SYS(seccomp), ENOSYS) &&
              deny(SCMP_SYS(prctl), EINVAL, scmp_arg_cmp{0, SCMP_CMP_EQ, PR_SET_SECCOMP, 0});
    } else {
      fine = false;
    }
  }
  if (fine && *argv != nullptr && ::seccomp_load(filter) == 0) ::execvp(argv[1], argv + 1);
  std::perror("restricted");
  return 125;
}
