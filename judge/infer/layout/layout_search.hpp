#pragma once

#include <vector>

#include "judge/infer/layout/layout.hpp"

namespace gavel::infer {

/// Layouts that fit all the samples, the likeliest first. The work is bounded by a count and not by time, so
/// the result is the same on every machine.
std::vector<Layout> layouts_of(const std::vector<Sample>& samples, bool has_statement);

}  // namespace gavel::infer
