#pragma once

#include "judge/run/request.hpp"

namespace gavel {

class SupervisorLink;

/// Completes the result of the run that `link` has just finished. It adds the files that the program left,
/// and corrects the ending where Gavel knows more than the supervisor.
void complete(const RunRequest& request, const SupervisorLink& link, RunResult& result);

/// Whether the run lacked memory, and its command has `leaner` arguments to try.
bool needs_leaner_run(const RunRequest& request, const RunResult& result);

}  // namespace gavel
