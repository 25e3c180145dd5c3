// Wrong: takes the pair with the largest difference, which need not have the largest ratio.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int cheapest = 1000;
  int buy = 1;
  int sell = 1;
  for (int price = 0; n > 0 && std::scanf("%d", &price) == 1; --n) {
    if (price < cheapest) cheapest = price;
    if (price - cheapest > sell - buy) {
      buy = cheapest;
      sell = price;
    }
  }
  std::printf("%.3f\n", static_cast<double>(sell) / buy);
}
