// Slow: tries pairs, but skips a purchase that could not win even at 1000, and leaves one at the first
// cheaper day. That is enough for uniform prices.
#include <cstdio>

static int prices[1'000'000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int day = 0; day < n; ++day) std::scanf("%d", &prices[day]);
  double best = 1;
  for (int purchase = 0; purchase < n; ++purchase) {
    const double cost = prices[purchase];
    if (1000 / cost <= best) continue;
    for (int sale = purchase + 1; sale < n && prices[sale] >= cost; ++sale) {
      if (prices[sale] / cost > best) best = prices[sale] / cost;
    }
  }
  std::printf("%.3f\n", best);
}
