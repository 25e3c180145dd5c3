// The system calls of a program that runs from a snapshot. Those that leave nothing behind go straight to the
// kernel. Any other is either emulated so that it can be undone, or makes the program step down to a slower
// run mode.

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "judge/run/warm/runtime/snapshot_server.hpp"

namespace gavel::warm {
namespace {

// clang-format off
constexpr int kHarmless[] = {
    SYS_read, SYS_write, SYS_writev, SYS_readv, SYS_pread64, SYS_fstat, SYS_newfstatat, SYS_stat, SYS_lstat,
    SYS_statx, SYS_access, SYS_faccessat, SYS_faccessat2, SYS_readlink, SYS_getcwd, SYS_ioctl, SYS_futex,
    SYS_poll, SYS_getdents64, SYS_getrandom, SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_uname, SYS_sysinfo, SYS_prlimit64, SYS_getrlimit, SYS_setrlimit, SYS_fadvise64,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_gettimeofday, SYS_time, SYS_clock_getres, SYS_sched_getaffinity,
    SYS_sched_yield, SYS_getrusage};
// clang-format on

long map(const SystemCall& call) {
  const long flags = call.arguments[3];
  if ((flags & MAP_FIXED) != 0 || ((call.arguments[2] & PROT_EXEC) != 0 && (flags & MAP_ANONYMOUS) == 0))
    end_case(Result::unsupported);
  if (call.span().size == 0) return -EINVAL;
  if ((flags & MAP_ANONYMOUS) != 0) {
    char* memory = server->address_space.map(call.span().size, static_cast<int>(call.arguments[2]));
    if (memory == nullptr) end_case(Result::crashed);
    return reinterpret_cast<long>(memory);
  }
  const long address = call.perform();
  if (!failed(address) && !server->mapped_files.add({reinterpret_cast<char*>(address), call.span().size})) {
    end_case(Result::unsupported);
  }
  return address;
}

/// Memory that was mapped before the snapshot stays, since the next case needs it.
long unmap(Span span) {
  if (span.size == 0 || page_end(span.start) != span.start) return -EINVAL;
  if (server->address_space.holds(span.start)) server->address_space.unmap(span);
  for (const Span& file : server->mapped_files) {
    if (file.holds(span.start)) sys(SYS_mprotect, span.start, span.overlap(file).size, PROT_NONE);
  }
  return 0;
}

/// A block can shrink in place. To grow it is refused, so that `realloc` copies it to a new one.
long remap(Span old, std::size_t new_size) {
  if (!server->address_space.holds(old.start) || new_size == 0 || new_size > old.size) return -ENOMEM;
  unmap(Span::between(old.start + whole_pages(new_size), old.end()));
  return reinterpret_cast<long>(old.start);
}

/// Gives this and every later case an empty output file. If outputs were being appended, the case starts
/// again.
void stop_appending_outputs() {
  if (!server->cases.appends_outputs()) return;
  server->cases.append_outputs(false);
  start_next_case(resources_used(RUSAGE_THREAD));
}

long change_descriptors(const SystemCall& call) {
  server->changed_descriptors = true;
  const long result = call.perform();
  if (result >= Cases::kOwnDescriptors && call.number != SYS_fcntl) end_case(Result::unsupported);
  return result;
}

/// Opening its files through /proc would be most of what a checker costs. So the first time that it opens an
/// attachment, it gets the attachment's own descriptor. Returns 0 if `path` is anything else.
int lend_attachment(const char* path) {
  constexpr char folder[] = "/proc/self/fd/";
  if (server->changed_descriptors || !starts_with(path, folder)) return 0;
  const char* name = path + sizeof folder - 1;
  const int descriptor = name[0] - '0';
  if (descriptor <= STDERR_FILENO || descriptor >= server->cases.first_free_descriptor() || name[1] != '\0' ||
      (server->lent >> descriptor & 1) != 0)
    return 0;
  server->lent |= 1U << descriptor;
  sys(SYS_lseek, descriptor, 0, SEEK_SET);
  return descriptor;
}

long open_file(const SystemCall& call) {
  const long* path_and_flags = call.arguments + (call.number == SYS_open ? 0 : 1);
  if ((path_and_flags[1] & (O_ACCMODE | O_CREAT)) != O_RDONLY) {
    server->wrote_files = true;
  } else if (const int lent = lend_attachment(reinterpret_cast<const char*>(path_and_flags[0]))) {
    return lent;
  }
  if (server->wrote_files) stop_appending_outputs();
  return change_descriptors(call);
}

/// `clock()` must start near zero for each case, as programs that watch their own time expect.
long read_clock(const SystemCall& call) {
  const long result = call.perform();
  if (result != 0 ||
      (call.arguments[0] != CLOCK_PROCESS_CPUTIME_ID && call.arguments[0] != CLOCK_THREAD_CPUTIME_ID)) {
    return result;
  }
  auto& time = *reinterpret_cast<timespec*>(call.arguments[1]);
  const long used =
      time.tv_sec * 1'000'000'000 + time.tv_nsec - static_cast<long>(server->before.cpu_us) * 1000;
  time = used < 0 ? timespec{} : timespec{used / 1'000'000'000, used % 1'000'000'000};
  return 0;
}

/// No signal can reach a handler of the program's here: one that it causes sends the case to a fresh run.
long pretend_signal_setting(long old_setting, std::size_t size) {
  if (old_setting != 0) zero_bytes(reinterpret_cast<void*>(old_setting), size);
  return 0;
}

}  // namespace

bool trap_system_calls() {
  return trap_all_but(kHarmless, sizeof kHarmless / sizeof *kHarmless, server->cases.first_free_descriptor());
}

char* move_case_break(char* wanted) {
  char* const moved = server->address_space.move_break(wanted);
  // Most C++ programs grow their heap for the buffers of their streams, before they read anything.
  if (!server->past_first_case && !server->changed_descriptors && server->mapped_files.size == 0 &&
      !server->cases.input_was_read())
    server->address_space.keep_heap_accessible();
  return moved;
}

long emulate(const SystemCall& call) {
  switch (call.number) {
    case SYS_exit:
    case SYS_exit_group:
      end_case(Result::exited, static_cast<int>(call.arguments[0]));
    case SYS_brk:
      return reinterpret_cast<long>(move_case_break(call.span().start));
    case SYS_mmap:
      return map(call);
    case SYS_mremap:
      return remap(call.span(), call.arguments[2]);
    case SYS_munmap:
      return unmap(call.span());
    case SYS_madvise:
      if (call.arguments[2] != MADV_DONTNEED) return 0;
      [[fallthrough]];
    case SYS_mprotect:
      if (!server->address_space.holds(call.span().start)) break;
      return call.perform();
    case SYS_lseek:
    case SYS_pwrite64:
    case SYS_ftruncate:
      stop_appending_outputs();
      return call.perform();
    case SYS_open:
    case SYS_openat:
      return open_file(call);
    case SYS_fcntl:
      if (call.arguments[1] == F_SETFL) break;
      if (call.arguments[1] == F_DUPFD || call.arguments[1] == F_DUPFD_CLOEXEC) stop_appending_outputs();
      return change_descriptors(call);
    case SYS_dup:
    case SYS_dup2:
    case SYS_dup3:
      // The filter would not see a seek in a copy of standard output.
      if (call.arguments[0] == STDOUT_FILENO) stop_appending_outputs();
      [[fallthrough]];
    case SYS_close:
      return call.arguments[0] >= Cases::kOwnDescriptors ? -EBADF : change_descriptors(call);
    case SYS_clock_gettime:
      return read_clock(call);
    case SYS_rt_sigaction:
      return pretend_signal_setting(call.arguments[2], sizeof(SignalAction));
    case SYS_rt_sigprocmask:
      return pretend_signal_setting(call.arguments[2], sizeof(std::uint64_t));
    case SYS_sigaltstack:
      return pretend_signal_setting(call.arguments[1], sizeof(stack_t));
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
      end_case(Result::crashed);
    default:
      break;
  }
  end_case(Result::unsupported);
}

}  // namespace gavel::warm
