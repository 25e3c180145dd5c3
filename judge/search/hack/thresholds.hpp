#pragma once

#include <cstdint>
#include <vector>

#include "judge/toolchain/program.hpp"

namespace gavel {

/// The numbers on those lines of the solution that the reference lacks. The solution may behave differently
/// from such a number on, and random values would hardly ever meet it. `reference` may be null.
std::vector<std::int64_t> thresholds_in(const Program& solution, const Program* reference);

}  // namespace gavel
