// Wrong: integer division cuts the ratio off where it should be rounded.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int cheapest = 1000;
  int best = 1000;
  for (int price = 0; n > 0 && std::scanf("%d", &price) == 1; --n) {
    if (price < cheapest) cheapest = price;
    if (1000 * price / cheapest > best) best = 1000 * price / cheapest;
  }
  std::printf("%d.%03d\n", best / 1000, best % 1000);
}
