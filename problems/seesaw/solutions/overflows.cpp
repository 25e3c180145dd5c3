// Adds the weights up in 32 bits.
#include <cstdlib>

#include "seesaw.h"

long long least_difference(const std::vector<int>& weights) {
  unsigned total = 0;
  for (const int weight : weights) total += weight;
  long long difference = total;
  long long best = difference;
  for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
    difference -= 2LL * weights[i];
    if (std::llabs(difference) < best) best = std::llabs(difference);
  }
  return best;
}
