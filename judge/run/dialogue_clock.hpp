#pragma once

#include <functional>
#include <string>

#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

namespace gavel {

/// Keeps the wall-clock cap of a solution that talks to an interactor, and sees when each waits for the
/// other. It does not count the time that either waits for a core, or that the interactor computes for long.
class DialogueClock {
 public:
  enum class State : std::uint8_t { running, expired, deadlock };

  /// The two programs are found among all processes by the pipes that they read.
  DialogueClock(const Descriptor& solution_input, const Descriptor& interactor_input, Duration cap);

  /// Call it often; it does its work a few times a second. `pipes_empty` says that no byte is under way.
  State check(const std::function<bool()>& pipes_empty);

  /// Whether cores were so scarce that the solution might have stayed within the cap on a quiet machine.
  bool contended() const { return waited_for_core_ > cap_ / 20; }

 private:
  /// What /proc shows of a program's threads.
  struct Sample {
    int threads = 0;
    bool reading = false;    ///< One of them is blocked on its pipe.
    std::uint64_t runs = 0;  ///< How often they were given a core.
    Duration queued{};       ///< The longest that one has waited for a core.
  };

  struct WatchedProgram {
    std::string pipe;        ///< As a link in /proc names it.
    std::string supervisor;  ///< Its folder in /proc, once that is found.
    Sample last;

    Sample sample();
  };

  WatchedProgram solution_;
  WatchedProgram interactor_;
  Duration cap_;
  Duration left_;
  Duration waited_for_core_{};
  Clock::time_point last_check_ = Clock::now();
};

}  // namespace gavel
