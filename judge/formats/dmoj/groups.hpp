#pragma once

#include <vector>

#include "judge/formats/dmoj/cases.hpp"

namespace gavel::dmoj {

/// Makes the problem's groups from `items`, whose cases are its tests, in the same order.
void make_groups(const std::vector<Item>& items, Problem& problem);

}  // namespace gavel::dmoj
