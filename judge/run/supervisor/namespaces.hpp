#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/system/descriptor.hpp"

namespace gavel::supervisor {

/// The counter from which the supervisor's pid namespace numbers new processes and threads.
class PidCounter {
 public:
  /// Opens the counter, if the kernel offers it. That must be done before /proc is replaced.
  static PidCounter open();

  /// Sets it at random, so that a program's pid does not tell how many threads earlier programs started.
  void scramble() const;

 private:
  Descriptor setting_;
};

/// Runs `serve` as process 1 of new user, mount, pid, network, IPC and UTS namespaces, and returns when it
/// has. If they cannot be made, or do not allow all that a jail needs, returns the reason at once.
std::optional<std::string> serve_in_namespaces(const std::function<void(PidCounter)>& serve);

}  // namespace gavel::supervisor
