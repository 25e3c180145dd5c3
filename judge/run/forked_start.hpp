#pragma once

#include <cstddef>

#include "judge/run/request.hpp"

namespace gavel {

/// If the run may be forked from a fork server, the number of its arguments that name the interpreter and its
/// options. It is 0 wherever such a run could differ from one with an ordinary start.
std::size_t forkable_words(const RunRequest& request);

/// Whether a run that may have been forked broke its memory limit by so little that an ordinary start might
/// not.
bool fork_may_have_cost_memory(const RunRequest& request, const Usage& run);

}  // namespace gavel
