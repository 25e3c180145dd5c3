#pragma once

#include "judge/run/request.hpp"
#include "judge/run/supervisor_messages.hpp"

namespace gavel {

/// Notes how many processes the kernel has killed for memory so far. Call it before the first run.
void start_counting_memory_kills();

/// Changes the ending of a run to a fault of the machine, if there is evidence that the machine gave it less
/// than its limits promise. `largest_file` is the largest that the run left, standard output included.
///
/// What a program writes to standard error is evidence only if the resource that it complains of is really
/// short, so on a sound machine no program can get itself excused.
void blame_machine(const RunRequest& request, const messages::Symptoms& symptoms, Bytes largest_file,
                   RunResult& run);

/// Whether `ulimit -s` may have caused this crash, so that the run is worth repeating with `probe_stack`.
bool may_lack_stack(const Limits& limits, const Usage& run);

/// For a solution, which unlike a checker has no reason to exit with an error, and unlike a compiler need not
/// say why: a crash is the machine's fault if a resource was short whose exhaustion leaves no evidence.
void blame_machine_for_silent_crash(const RunRequest& request, const messages::Symptoms& symptoms,
                                    Usage& run);

}  // namespace gavel
