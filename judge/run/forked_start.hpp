#pragma once

#include <cstddef>

#include "judge/run/request.hpp"

namespace gavel {

/// If the run may be forked from a fork server, the number of its arguments that name the interpreter and its
/// options. It is 0 wherever such a run could differ from one with an ordinary start.
std::size_t forkable_words(const RunRequest& request);

}  // namespace gavel
