#pragma once

#include <vector>

long long least_difference(const std::vector<int>& weights);
