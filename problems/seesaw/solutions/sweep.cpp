#include <cstdlib>

#include "seesaw.h"

long long least_difference(const std::vector<int>& weights) {
  long long difference = 0;
  for (const int weight : weights) difference += weight;
  long long best = difference;
  for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
    difference -= 2LL * weights[i];
    if (std::llabs(difference) < best) best = std::llabs(difference);
  }
  return best;
}
