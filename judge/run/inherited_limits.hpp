#pragma once

#include <optional>

#include "judge/run/limits.hpp"

namespace gavel {

/// The address space that the `ulimit` of Gavel's caller leaves each program, if it sets a bound.
std::optional<Bytes> address_space_cap();

/// Ends a run as `host_limit` if it seems to have crashed into a `ulimit` that is lower than its own limits.
void blame_inherited_limits(const Limits& limits, Usage& run);

}  // namespace gavel
