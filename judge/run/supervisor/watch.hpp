#pragma once

#include "judge/run/supervisor/error_log.hpp"
#include "judge/run/supervisor/spawn.hpp"

namespace gavel::supervisor {

/// Runs a program to its end, or kills it when it breaks a limit or when `socket` has something to say.
/// `output` is the supervisor's copy of its standard output. On return nothing that it started is left.
Usage run_and_watch(const Launch& launch, Descriptor output, const View& view, const Layers& layers,
                    ErrorLog& errors, const Descriptor& socket);

}  // namespace gavel::supervisor
