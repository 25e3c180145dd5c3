#pragma once

#include <stop_token>

#include "judge/run/dialogue.hpp"

namespace gavel {

/// The most processes of a solution that one manager can talk to.
constexpr unsigned kMostManagedProcesses = 30;

/// Runs a dialogue whose interactor is a manager. The manager keeps its own standard
/// streams, and its arguments name two pipes for each process of the solution: the one from it, and the one
/// to it.
///
/// Each process has those pipes as its standard streams or, if it `opens_pipes`, as its first arguments: the
/// one from the manager, and the one to it. A manager and a solution that both open the pipes the other way
/// round work too. If there are several processes, the last argument of each is its number, from 0.
///
/// The result has the processes' total CPU time, which the limit applies to. A failure of the solution
/// decides, unless the manager crashed before it. No transcript is made.
DialogueResult run_managed_dialogue(Runner& runner, const Dialogue& dialogue, unsigned processes,
                                    bool opens_pipes, const std::stop_token& stop = {});

}  // namespace gavel
