#pragma once

#include "judge/search/duel.hpp"

namespace gavel {

/// The smallest valid input found that fails as `finding` does, confirmed by fresh runs. Without a
/// description, or if the input does not fit it, that is `finding` itself. It goes on while it gains, for
/// about `patience` at most.
Finding minimise(Arena& arena, Finding finding, Duration patience = std::chrono::seconds(25));

}  // namespace gavel
