#pragma once

#include <functional>

#include "judge/run/supervisor/call_listener.hpp"
#include "judge/run/supervisor/error_log.hpp"
#include "judge/run/supervisor/spawn.hpp"
#include "judge/run/supervisor_messages.hpp"

namespace gavel::supervisor {

/// What a supervisor keeps from one run to the next.
struct Context {
  const Descriptor& socket;
  Layers layers;
  CallListener listener;
};

/// Runs the program that `start` starts to its end, or kills it when it breaks a limit or when a message
/// comes on the socket. `output` is the supervisor's copy of its standard output. On return nothing that it
/// started is left.
messages::Report run_and_watch(const std::function<Child()>& start, const Launch& launch, Descriptor output,
                               const View& view, ErrorLog& errors, const Context& context);

}  // namespace gavel::supervisor
