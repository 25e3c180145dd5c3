// Wrong: numbers the days from 1 in an array of a million, so the millionth day does not fit.
#include <cstdio>

constexpr int kCapacity = 1'000'000;
static int prices[kCapacity];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int cheapest = 1000;
  double best = 1;
  for (int day = 1; day <= n && day < kCapacity; ++day) {
    std::scanf("%d", &prices[day]);
    if (prices[day] < cheapest) cheapest = prices[day];
    const double ratio = static_cast<double>(prices[day]) / cheapest;
    if (ratio > best) best = ratio;
  }
  std::printf("%.3f\n", best);
}
