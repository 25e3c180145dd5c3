// Runs case after case in one process, and restores its memory and descriptors between them.

#include "judge/run/warm/runtime/snapshot_server.hpp"

#include <sys/time.h>
#include <sys/ucontext.h>

#include "judge/run/warm/runtime/servers.hpp"

namespace gavel::warm {

// Among the zeroed variables it would come right after the program's own arrays, where a small overrun that
// is harmless in a plain build would hit it.
[[gnu::section(".data")]] SnapshotServer* server;

namespace {

/// How often the CPU time of a case is looked at.
constexpr long kTickUs = 10'000;

[[noreturn]] void start_case() {
  constexpr std::uint32_t default_rounding = 0x1f80;
  asm volatile("fninit; ldmxcsr %0" : : "m"(default_rounding));
  server->in_case = true;
  gavel_resume(&server->program);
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
  registers[REG_RAX] = emulate({info->si_syscall,
                                {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                                 registers[REG_R10], registers[REG_R8], registers[REG_R9]}});
  server->in_case = true;
}

bool catch_signals() {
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
  return caught && sys(SYS_setitimer, ITIMER_PROF, &timer, nullptr) == 0 && trap_system_calls();
}

[[noreturn]] void start_serving() {
  server->cases.map_inputs();
  if (!server->snapshot.take({reinterpret_cast<char*>(server), sizeof *server}, server->cases.region_file(),
                             whole_pages(sizeof(Region))) ||
      !server->address_space.reserve(server->snapshot) || !catch_signals()) {
    server->cases.give_up();
  }
  server->cases.append_outputs(true);
  server->cases.begin();
  server->before = resources_used(RUSAGE_THREAD);
  start_case();
}

}  // namespace

void start_next_case(const Resources& now) {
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

void end_case(Result result, int status) {
  server->in_case = false;
  const Resources now = resources_used(RUSAGE_THREAD);
  Resources used = now.since(server->before);
  used.peak_kib += static_cast<long>(server->snapshot.absent_bytes() / 1024);
  server->cases.end(result, status, used, server->wrote_files);
  start_next_case(now);
}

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
  server = reinterpret_cast<SnapshotServer*>(map_own(sizeof(SnapshotServer)));
  copy_bytes(&server->cases, &cases, sizeof cases);
  gavel_suspend(&server->program, start_serving, server->stack + sizeof server->stack);
  return server->cases.argument();
}

}  // namespace gavel::warm
