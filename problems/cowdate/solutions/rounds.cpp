// Wrong: rounds to the nearest integer, not down.
#include <cstdio>

static double p[1'000'000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int i = 0, read = 0; i < n && std::scanf("%d", &read) == 1; ++i) p[i] = read / 1e6;
  double none = 1;
  double odds = 0;
  double best = 0;
  for (int first = 0, end = 0; first < n; ++first) {
    for (; end < n && odds < 1; ++end) {
      none *= 1 - p[end];
      odds += p[end] / (1 - p[end]);
    }
    if (none * odds > best) best = none * odds;
    none /= 1 - p[first];
    odds -= p[first] / (1 - p[first]);
  }
  std::printf("%.0f\n", best * 1e6);
}
