// The steps by which a new process enters the sandbox. The same code serves the supervisor's own children and
// those of a fork server, so nothing here throws or allocates.

#pragma once

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <span>

namespace gavel::supervisor {

struct ResourceLimit {
  std::int64_t resource = -1;  ///< Negative for none.
  rlimit value{};
};

struct Confinement {
  int root = -1;            ///< A descriptor of the folder to change root to, or -1.
  int landlock_rules = -1;  ///< A descriptor of the ruleset to enter, or -1.
  /// What that ruleset is to allow in the process's own folder in /proc, if it does not cover that yet.
  std::uint64_t own_proc_access = 0;
  bool confines_signals = false;  ///< Neither a pid namespace nor Landlock keeps its signals to itself.
  std::array<char, 7> padding{};
  std::array<ResourceLimit, 7> limits{};
};

/// Lets the calling process, and all that it starts, signal only that process and the group that it leads.
inline bool confine_signals() {
  const auto self = static_cast<std::uint32_t>(::getpid());
  constexpr std::uint32_t target =
      offsetof(seccomp_data, args) + (std::endian::native == std::endian::big ? 4 : 0);
  // A jump names how many steps to pass over if its test holds, and how many if not.
  std::array<sock_filter, 11> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 5, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 0, 6),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, target),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0 - self, 3, 0),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, target),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, self, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog filter{steps.size(), steps.data()};
  return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

inline bool enter_landlock(int rules, std::uint64_t own_proc_access) {
  if (own_proc_access != 0) {
    const landlock_path_beneath_attr rule{own_proc_access, ::open("/proc/self", O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0 ||
        ::syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
      return false;
    ::close(rule.parent_fd);
  }
  return ::syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

/// Gives `descriptors` the numbers 0, 1, 2 and so on.
inline bool place_descriptors(std::span<int> descriptors) {
  const auto count = static_cast<int>(descriptors.size());
  for (int& fd : descriptors) {
    if (fd < count) fd = ::fcntl(fd, F_DUPFD_CLOEXEC, count);
    if (fd < 0) return false;
  }
  for (int target = 0; target < count; ++target) {
    if (::dup2(descriptors[target], target) < 0) return false;
  }
  return true;
}

/// Confines the calling process, which must already lead a process group, and moves it to the folder `work`.
/// Returns null, or the step that failed, with its `errno`. The caller must see that no other descriptors
/// stay open.
inline const char* confine(const Confinement& how, const char* work, std::span<int> descriptors) {
  if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return "prctl";
  if (how.root >= 0 && (::fchdir(how.root) != 0 || ::chroot(".") != 0)) return "chroot";
  if (::chdir(work) != 0) return "chdir";
  if (how.landlock_rules >= 0 && !enter_landlock(how.landlock_rules, how.own_proc_access))
    return "entering Landlock";
  if (how.confines_signals && !confine_signals()) return "loading a seccomp filter";
  if (!place_descriptors(descriptors)) return "dup";
  for (const auto& [resource, value] : how.limits) {
    if (resource >= 0 && ::setrlimit(static_cast<int>(resource), &value) != 0) return "setrlimit";
  }
  return nullptr;
}

}  // namespace gavel::supervisor
