#include <cstdio>

#include "seesaw.h"

int main() {
  std::size_t n = 0;
  std::scanf("%zu", &n);
  std::vector<int> weights(n);
  for (int& weight : weights) std::scanf("%d", &weight);
  std::printf("%lld\n", least_difference(weights));
}
