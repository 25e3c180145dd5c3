#pragma once

#include <functional>
#include <string>

#include "judge/system/descriptor.hpp"
#include "judge/system/units.hpp"

namespace gavel {

/// Keeps the wall-clock cap of a solution that talks to an interactor, and sees when each waits for the
/// other. It counts neither the time that either waits for a core, nor a long think of the interactor's.
class DialogueClock {
 public:
  enum class State : std::uint8_t { going, expired, deadlock };

  /// The two programs are told from others by the pipes that they read.
  DialogueClock(const Descriptor& solution_input, const Descriptor& interactor_input, Duration cap);

  /// Call it often; it does its work a few times a second. `pipes_empty` says that no byte is under way.
  State look(const std::function<bool()>& pipes_empty);

 private:
  /// What /proc shows of a program's threads.
  struct Glimpse {
    int threads = 0;
    bool reading = false;    ///< One of them is blocked on its pipe.
    std::uint64_t runs = 0;  ///< How often they were given a core.
    Duration queued{};       ///< The longest that one has waited for a core.
  };

  struct Party {
    std::string pipe;        ///< As a link in /proc names it.
    std::string supervisor;  ///< Its folder in /proc, once that is found.
    Glimpse last;

    Glimpse glimpse();
  };

  Party solution_;
  Party interactor_;
  Duration left_;
  Clock::time_point looked_ = Clock::now();
};

}  // namespace gavel
