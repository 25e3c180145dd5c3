#include <sys/time.h>
#include <sys/wait.h>

#include <csignal>

#include "judge/run/warm/runtime/servers.hpp"

namespace gavel::warm {

const char* serve_by_forking(Cases& cases) {
  if (!cases.may_start_processes() && !forbid_processes()) cases.give_up();
  while (true) {
    cases.begin();
    const long child = sys(SYS_clone, SIGCHLD);
    if (failed(child)) cases.give_up();
    if (child == 0) {
      const auto limit = static_cast<long>(cases.cpu_limit_us());
      const itimerval timer{{}, {limit / 1'000'000, limit % 1'000'000}};
      sys(SYS_setitimer, ITIMER_PROF, &timer, nullptr);
      sys(SYS_close_range, Cases::kOwnDescriptors, ~0U, 0);
      return cases.argument();
    }
    int status = 0;
    rusage usage;
    if (failed(sys(SYS_wait4, child, &status, 0, &usage))) cases.give_up();
    const Result killed = WTERMSIG(status) == SIGPROF ? Result::out_of_time : Result::crashed;
    cases.end(WIFEXITED(status) ? Result::exited : killed, WEXITSTATUS(status), Resources::of(usage), true);
  }
}

}  // namespace gavel::warm
