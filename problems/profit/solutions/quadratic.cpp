// Tries every pair of days.
#include <cstdio>

static int prices[1'000'000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  double best = 1;
  for (int sale = 0; sale < n; ++sale) {
    std::scanf("%d", &prices[sale]);
    for (int purchase = 0; purchase < sale; ++purchase) {
      const double ratio = static_cast<double>(prices[sale]) / prices[purchase];
      if (ratio > best) best = ratio;
    }
  }
  std::printf("%.3f\n", best);
}
