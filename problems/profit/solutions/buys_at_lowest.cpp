// Wrong: always buys at the lowest price, though it may come too late to be the best.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int buy = 1001;
  int sell = 0;
  for (int price = 0; n > 0 && std::scanf("%d", &price) == 1; --n) {
    if (price < buy) buy = sell = price;
    if (price > sell) sell = price;
  }
  std::printf("%.3f\n", static_cast<double>(sell) / buy);
}
