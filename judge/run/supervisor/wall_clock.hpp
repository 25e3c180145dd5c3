#pragma once

#include <algorithm>
#include <optional>

#include "judge/run/limits.hpp"
#include "judge/run/supervisor/meter.hpp"

namespace gavel::supervisor {

/// Enforces the wall-clock cap, without counting the time that a program waits for a core.
class WallClock {
 public:
  explicit WallClock(Duration cap) : cap_(cap) {}

  /// Call it regularly, with the time since the program began and its CPU time. Returns the ending that is
  /// due, if any: `idle` or `starved`.
  std::optional<Ending> check(Duration elapsed, Duration cpu, const Meter& meter);

  /// Notes how long after its timeout the supervisor woke, which shows how scarce cores are.
  void note_lateness(Duration lateness);

  /// Whether cores were so scarce that the program might have stayed within the cap on a quiet machine.
  bool contended() const { return std::max(waited_, lateness_) > cap_ / 20; }

 private:
  Duration cap_;
  Duration last_elapsed_{};
  Duration last_cpu_{};
  Duration stalled_{};  ///< The time in which a thread was ready to run and the program got no CPU.
  Duration waited_{};   ///< The best estimate of how long the program has waited for a core.
  Duration lateness_{};
};

}  // namespace gavel::supervisor
