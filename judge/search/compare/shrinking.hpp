#pragma once

#include "judge/search/compare/stress_target.hpp"

namespace gavel {

/// The smallest valid input found that fails as `finding` does, confirmed by fresh runs. Without a
/// description, or if the input does not fit it, that is `finding` itself. Shrinking goes on while it makes
/// progress, for about `time` at most.
Finding shrink_finding(StressTarget& target, Finding finding, Duration time = std::chrono::seconds(25));

}  // namespace gavel
