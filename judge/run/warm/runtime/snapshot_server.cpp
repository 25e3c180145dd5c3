// Runs case after case in one process. A system call that leaves nothing behind goes straight to the kernel.
// Any other raises SIGSYS, and the handler either emulates it so that it can be undone, or tells Gavel that
// the program needs a slower run mode.

#include <fcntl.h>
#include <sys/time.h>
#include <sys/ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>

#include "judge/run/warm/runtime/address_space.hpp"
#include "judge/run/warm/runtime/servers.hpp"

namespace gavel::warm {
namespace {

constexpr int kHarmless[] = {SYS_read,         SYS_write,
                             SYS_writev,       SYS_readv,
                             SYS_pread64,      SYS_fstat,
                             SYS_newfstatat,   SYS_stat,
                             SYS_lstat,        SYS_statx,
                             SYS_access,       SYS_faccessat,
                             SYS_faccessat2,   SYS_readlink,
                             SYS_getcwd,       SYS_ioctl,
                             SYS_futex,        SYS_poll,
                             SYS_getdents64,   SYS_getrandom,
                             SYS_getpid,       SYS_gettid,
                             SYS_getuid,       SYS_geteuid,
                             SYS_getgid,       SYS_getegid,
                             SYS_uname,        SYS_sysinfo,
                             SYS_prlimit64,    SYS_getrlimit,
                             SYS_setrlimit,    SYS_fadvise64,
                             SYS_nanosleep,    SYS_clock_nanosleep,
                             SYS_gettimeofday, SYS_time,
                             SYS_clock_getres, SYS_sched_getaffinity,
                             SYS_sched_yield,  SYS_getrusage};

/// How often the CPU time of a case is looked at.
constexpr long kTickUs = 10'000;

/// All that must outlive a case. It lies in memory of its own, which the snapshot leaves out.
struct Server {
  Cases cases;
  Context program;
  Resources before;
  int status;
  volatile bool in_case;
  bool past_first_case;
  bool changed_descriptors;
  bool wrote_files;
  unsigned lent;  ///< A bit for the descriptor of each attachment that this case has opened.
  List<Span, 16> mapped_files;
  Snapshot snapshot;
  AddressSpace address_space;
  alignas(kPage) char stack[256 * 1024];
  alignas(kPage) char signal_stack[256 * 1024];
};

/// Null in a fresh run. Among the zeroed variables it would come right after the program's own arrays, where
/// a small overrun that is harmless in a plain build would hit it.
[[gnu::section(".data")]] Server* server;

[[noreturn]] void start_case() {
  constexpr std::uint32_t default_rounding = 0x1f80;
  asm volatile("fninit; ldmxcsr %0" : : "m"(default_rounding));
  server->in_case = true;
  gavel_resume(&server->program);
}

/// Undoes the case that was running, and starts the one that is due.
[[noreturn]] void reset(const Resources& now) {
  if (server->changed_descriptors) {
    sys(SYS_close_range, server->cases.first_free_descriptor(), Cases::kOwnDescriptors - 1, 0);
    server->cases.restore_descriptors();
  }
  for (const Span& file : server->mapped_files) sys(SYS_munmap, file.start, file.size);
  server->mapped_files.size = 0;
  server->changed_descriptors = server->wrote_files = false;
  server->lent = 0;
  server->past_first_case = true;
  server->address_space.reset();

  server->cases.begin();
  server->snapshot.restore(now.faults - server->before.faults, server->cases.first_of_batch());
  server->before = now;
  start_case();
}

/// Must be called on one of the runtime's own stacks. It never returns to a signal handler that calls it.
[[noreturn]] void end_case(Result result, int status = 0) {
  server->in_case = false;
  const Resources now = resources_used(RUSAGE_THREAD);
  server->cases.end(result, status, now.since(server->before), server->wrote_files);
  reset(now);
}

struct Call {
  long number;
  long arguments[6];

  long perform() const {
    return sys(number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
  }
  Span span() const {
    return {reinterpret_cast<char*>(arguments[0]), static_cast<std::size_t>(arguments[1])};
  }
};

long map(const Call& call) {
  const long flags = call.arguments[3];
  if ((flags & MAP_FIXED) != 0 || (call.arguments[2] & PROT_EXEC) != 0) end_case(Result::unsupported);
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

char* move_case_break(char* wanted) {
  char* const moved = server->address_space.move_break(wanted);
  // Most C++ programs grow their heap for the buffers of their streams, before they read anything.
  if (!server->past_first_case && !server->changed_descriptors && server->mapped_files.size == 0 &&
      !server->cases.input_was_read())
    server->address_space.keep_heap_accessible();
  return moved;
}

/// Gives this and every later case an empty output file. If outputs were being appended, the case starts
/// again.
void stop_appending_outputs() {
  if (!server->cases.appends_outputs()) return;
  server->cases.append_outputs(false);
  reset(resources_used(RUSAGE_THREAD));
}

long change_descriptors(const Call& call) {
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

long open_file(const Call& call) {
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
long read_clock(const Call& call) {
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

struct SignalAction {
  void (*handler)(int, siginfo_t*, void*);
  unsigned long flags;
  void (*restorer)();
  std::uint64_t mask;
};

long serve_call(const Call& call) {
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

void on_signal(int signal, siginfo_t* info, void* context) {
  if (signal == SIGPROF) {
    if (server->in_case &&
        resources_used(RUSAGE_THREAD).cpu_us - server->before.cpu_us > server->cases.cpu_limit_us()) {
      end_case(Result::out_of_time);
    }
    return;
  }
  if (!server->in_case) quit();
  if (signal != SIGSYS) end_case(Result::crashed);
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  // The timer must not end the case half-way through a call.
  server->in_case = false;
  registers[REG_RAX] = serve_call({info->si_syscall,
                                   {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                                    registers[REG_R10], registers[REG_R8], registers[REG_R9]}});
  server->in_case = true;
}

bool catch_everything() {
  const stack_t stack{server->signal_stack, 0, sizeof server->signal_stack};
  constexpr unsigned long has_restorer = 0x04000000;
  // With SA_NODEFER no signal is blocked in a handler, so one can be left without telling the kernel.
  const SignalAction action{on_signal, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART | has_restorer,
                            gavel_return_from_signal, 0};
  bool caught = sys(SYS_sigaltstack, &stack, nullptr) == 0;
  constexpr int signals[] = {SIGSYS, SIGPROF, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGXFSZ};
  for (const int signal : signals)
    caught &= sys(SYS_rt_sigaction, signal, &action, nullptr, sizeof action.mask) == 0;
  const itimerval timer{{0, kTickUs}, {0, kTickUs}};
  return caught && sys(SYS_setitimer, ITIMER_PROF, &timer, nullptr) == 0 &&
         trap_all_but(kHarmless, sizeof kHarmless / sizeof *kHarmless, server->cases.first_free_descriptor());
}

[[noreturn]] void start_serving() {
  if (!server->snapshot.take({reinterpret_cast<char*>(server), sizeof *server}) ||
      !server->address_space.reserve(server->snapshot) || !catch_everything()) {
    server->cases.give_up();
  }
  server->cases.append_outputs(true);
  server->cases.begin();
  server->before = resources_used(RUSAGE_THREAD);
  start_case();
}

}  // namespace

void exit_process(int status) {
  if (server == nullptr) {
    sys(SYS_exit_group, status);
  } else {
    server->in_case = false;
    server->status = status;
    Context unused;
    gavel_suspend(
        &unused, [] { end_case(Result::exited, server->status); }, server->stack + sizeof server->stack);
  }
  __builtin_unreachable();
}

char* move_break(char* wanted) {
  if (server == nullptr) return reinterpret_cast<char*>(sys(SYS_brk, wanted));
  // The timer must not end the case half-way through.
  server->in_case = false;
  char* const moved = move_case_break(wanted);
  server->in_case = true;
  return moved;
}

const char* serve_from_snapshot(const Cases& cases) {
  server = reinterpret_cast<Server*>(map_own(sizeof(Server)));
  copy_bytes(&server->cases, &cases, sizeof cases);
  gavel_suspend(&server->program, start_serving, server->stack + sizeof server->stack);
  return server->cases.argument();
}

}  // namespace gavel::warm
