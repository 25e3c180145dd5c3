#include "judge/run/supervisor/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "judge/run/supervisor/seccomp_filter.hpp"
#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {
namespace {

// clang-format off
void allow_own_state(SeccompFilter& filter) {
  filter.allow({"brk", "mmap", "munmap", "mremap", "mprotect", "madvise", "mincore", "msync", "membarrier"});
  filter.allow({"exit", "exit_group", "execve", "arch_prctl", "set_tid_address", "set_robust_list", "rseq",
                "futex", "sched_yield", "sched_getaffinity", "getcpu", "wait4", "waitid", "restart_syscall"});
  filter.allow({"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigsuspend", "rt_sigpending",
                "rt_sigtimedwait", "sigaltstack", "pause", "kill", "tkill", "tgkill"});
  filter.allow({"clock_gettime", "clock_getres", "clock_nanosleep", "nanosleep", "gettimeofday", "time", "times",
                "alarm", "getitimer", "setitimer", "timer_create", "timer_settime", "timer_gettime",
                "timer_delete", "timerfd_create", "timerfd_settime"});
  filter.allow({"getpid", "getppid", "gettid", "getpgrp", "getuid", "geteuid", "getgid", "getegid", "getresuid",
                "getresgid", "getgroups", "getrusage", "getrlimit", "setrlimit", "getrandom", "uname", "sysinfo"});
  filter.allow({"seccomp", "landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self"});
  filter.allow({"prlimit64", "sched_getparam", "sched_getscheduler"}, {is(0, 0)});
  // Mono and .NET ask these of their threads by number. They get the usual policy, whether or not the thread exists.
  filter.add(SCMP_ACT_ERRNO(0), {"sched_getparam", "sched_getscheduler"}, {{0, SCMP_CMP_NE, 0, 0}});
  filter.add(SCMP_ACT_ERRNO(0), {"sched_setscheduler", "sched_setaffinity"});
  filter.allow({"sched_get_priority_min", "sched_get_priority_max"});
  for (const int option : {PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS}) filter.allow({"prctl"}, {is(0, option)});
  filter.allow({"prctl"}, {is(0, PR_SET_PDEATHSIG), is(1, SIGKILL)});
}

void allow_descriptors(SeccompFilter& filter) {
  filter.allow({"read", "readv", "pread64", "preadv", "write", "writev", "pwrite64", "pwritev", "lseek", "close",
                "dup", "dup2", "dup3", "pipe", "pipe2", "sendfile", "copy_file_range", "fadvise64",
                "ftruncate", "fsync", "fdatasync", "flock", "getdents", "getdents64"});
  // All threads keep one table of descriptors, since the limit on their number is for each table.
  filter.allow({"close_range"}, {bits(2, CLOSE_RANGE_UNSHARE, 0)});
  filter.allow({"poll", "ppoll", "select", "pselect6", "epoll_create", "epoll_create1", "epoll_ctl", "epoll_wait",
                "epoll_pwait", "eventfd2"});
  // It would take room on a disk faster than the supervisor can look. Callers know this answer.
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), {"fallocate"});
  // A connected pair reaches nobody else; a datagram pair could send to any address.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) filter.allow({"socketpair"}, {is(0, AF_UNIX), bits(1, 0xf, type)});
  filter.allow({"recvmsg", "sendto", "recvfrom", "shutdown"});
  // Left out: commands that signal another process, grow a pipe or seal the output.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW}) {
    filter.allow({"fcntl"}, {is(1, command)});
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow({"ioctl"}, {is(1, request)});
  }
  // These two need the descriptor of the CallListener, which only the supervisor has.
  for (const std::uint64_t request : {SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND}) {
    filter.allow({"ioctl"}, {is(1, request)});
  }
}

void allow_paths(SeccompFilter& filter) {
  filter.allow({"stat", "lstat", "fstat", "newfstatat", "statx", "statfs", "fstatfs", "access", "faccessat",
                "faccessat2", "readlink", "readlinkat", "getcwd", "chdir", "fchdir", "creat", "unlink", "unlinkat",
                "rmdir", "rename", "renameat", "renameat2"});
  // Before ABI 3, Landlock lets a file be truncated by opening it without write access.
  // A file without a name would use the working folder and not show that it did. Callers fall back to a named one.
  constexpr std::uint64_t nameless = O_TMPFILE & ~O_DIRECTORY;
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.allow({name}, {bits(flags, nameless | O_TRUNC, 0)});
    filter.allow({name}, {bits(flags, nameless | O_ACCMODE, O_WRONLY)});
    filter.allow({name}, {bits(flags, nameless | O_ACCMODE, O_RDWR)});
    filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), {name}, {bits(flags, nameless, nameless)});
  }
  // A folder that its owner cannot list could be neither measured nor removed.
  filter.allow({"mkdir"}, {bits(1, S_IRWXU, S_IRWXU)});
  filter.allow({"mkdirat"}, {bits(2, S_IRWXU, S_IRWXU)});
  filter.allow({"umask"}, {bits(0, S_IRWXU, 0)});
}
// clang-format on

void allow_tasks(SeccompFilter& filter, const FilterPolicy& policy, std::uint64_t key) {
  constexpr std::uint64_t escapes = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC |
                                    CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_PARENT;
  filter.allow({"setpgid"}, {is(3, key)});
  filter.allow({"ptrace"}, {is(4, key)});
  constexpr std::uint64_t thread = CLONE_THREAD | CLONE_FILES;
  filter.allow({"clone"}, {bits(0, escapes | thread, thread)});
  if (policy.many_processes) {
    filter.allow({"fork", "vfork", "sendmsg"});
    filter.allow({"clone"}, {bits(0, escapes | CLONE_THREAD, 0)});
  } else {
    // A descriptor that is sent over a socket is in no table, so its buffer could not be charged.
    filter.allow({"clone", "sendmsg"}, {is(3, key)});
  }
}

/// What a supervisor and its fork servers need beyond that.
void allow_fork_servers(SeccompFilter& filter, std::uint64_t key) {
  filter.allow({"memfd_create", "pidfd_open", "capset"}, {is(3, key)});
  filter.allow({"prctl"}, {is(0, PR_CAP_AMBIENT), is(5, key)});
}

/// What `make`, `tar`, `ln` and their like need in a build script.
void allow_build_tools(SeccompFilter& filter) {
  // Landlock or the jail keeps new names inside the working folder, and Gavel follows no link there.
  filter.allow({"link", "linkat", "symlink", "symlinkat"});
  filter.allow({"getpriority"}, {is(0, PRIO_PROCESS), is(1, 0)});
  // A program keeps its user and its priority, and files keep their owner. These succeed and do nothing.
  filter.add(SCMP_ACT_ERRNO(0),
             {"setresuid", "setresgid", "setpriority", "chown", "fchown", "lchown", "fchownat"});
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), {"listxattr", "llistxattr", "flistxattr", "getxattr", "lgetxattr",
                                          "fgetxattr", "setxattr", "lsetxattr", "fsetxattr"});
}

void allow_metadata(SeccompFilter& filter, const FilterPolicy& policy, std::uint64_t key) {
  const SeccompFilter::Names changes{"chmod", "fchmod", "fchmodat", "utime", "utimes"};
  filter.allow({"utimensat"}, {is(4, key)});
  const scmp_arg_cmp without_key{4, SCMP_CMP_NE, key, 0};
  if (policy.jailed) {
    // Building a jail takes capabilities, which the supervisor has and its programs lack.
    filter.allow({"mount", "umount2", "mount_setattr", "chroot", "mknod", "mknodat", "symlink", "symlinkat"});
    filter.allow({"truncate"});
    if (!policy.many_processes) return;
    filter.allow(changes);
    filter.allow({"utimensat"});
  } else if (policy.many_processes) {
    // Landlock does not cover these. Linkers give up if they fail, so they succeed and do nothing.
    filter.add(SCMP_ACT_ERRNO(0), changes);
    filter.allow({"mknod"}, {bits(1, S_IFMT, S_IFIFO)});
    filter.allow({"mknodat"}, {bits(2, S_IFMT, S_IFIFO)});
    filter.add(SCMP_ACT_ERRNO(0), {"utimensat"}, {without_key});
  }
}

}  // namespace

std::uint64_t load_syscall_filter(const FilterPolicy& policy) {
  std::uint64_t key = 0;
  checked(::getrandom(&key, sizeof key, 0), "getrandom");
  // ENOSYS makes libraries fall back from calls whose arguments a filter cannot see: clone3, openat2.
  SeccompFilter filter(SCMP_ACT_ERRNO(ENOSYS));
  allow_own_state(filter);
  allow_descriptors(filter);
  allow_paths(filter);
  allow_tasks(filter, policy, key);
  allow_metadata(filter, policy, key);
  if (policy.many_processes) allow_build_tools(filter);
  if (policy.fork_servers) allow_fork_servers(filter, key);
  filter.load();
  if (Descriptor(::socket(AF_UNIX, SOCK_STREAM, 0)))
    throw std::runtime_error("a filter was loaded but denies nothing");
  return key;
}

}  // namespace gavel::supervisor
