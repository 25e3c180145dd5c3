#include "judge/run/supervisor/wall_clock.hpp"

#include <utility>

#include "judge/run/supervisor/proc.hpp"

namespace gavel::supervisor {
namespace {

/// A run is given up if it has lasted this many wall-clock caps and has had less than one part in
/// `kLeastShareOfCore` of a core. With more than that it will reach its CPU limit, and so a true verdict.
constexpr int kCapsUntilStarved = 5;
constexpr int kLeastShareOfCore = 100;

bool has_runnable_thread(const Meter& meter) {
  constexpr int kState = 3;
  for (const pid_t pid : meter.processes()) {
    for (const std::string& thread : proc::threads_of(pid)) {
      if (proc::stat_from(proc::read(thread + "/stat"), kState).starts_with('R')) return true;
    }
  }
  return false;
}

/// The longest that any one living thread has waited for a core, by the kernel's own count.
Duration longest_wait(const Meter& meter) {
  std::uint64_t longest = 0;
  for (const pid_t pid : meter.processes()) {
    for (const std::string& thread : proc::threads_of(pid)) {
      const std::string statistics = proc::read(thread + "/schedstat");
      std::string_view fields = statistics;
      proc::take(fields, ' ');
      longest = std::max(longest, proc::number(fields));
    }
  }
  return Duration(longest / 1000);
}

}  // namespace

std::optional<Ending> WallClock::check(Duration elapsed, Duration cpu, const Meter& meter) {
  // Threads that hand work to each other wait in turn, so the kernel's count for any one of them falls
  // short. Sampling catches that, and is spared where the program is plainly running or has hardly begun.
  const Duration interval = elapsed - std::exchange(last_elapsed_, elapsed);
  const Duration without_cpu = interval - (cpu - std::exchange(last_cpu_, cpu));
  if (elapsed > cap_ / 20 && without_cpu > interval / 2 && has_runnable_thread(meter))
    stalled_ += without_cpu;

  if (elapsed <= cap_) return std::nullopt;
  waited_ = std::max({waited_, stalled_, longest_wait(meter)});
  if (elapsed - waited_ > cap_) return Ending::idle;
  if (elapsed > kCapsUntilStarved * cap_ && elapsed > kLeastShareOfCore * cpu) return Ending::starved;
  return std::nullopt;
}

void WallClock::note_lateness(Duration lateness) {
  // Even an idle machine takes a moment to wake a process.
  if (lateness > std::chrono::milliseconds(1)) lateness_ += lateness;
}

}  // namespace gavel::supervisor
