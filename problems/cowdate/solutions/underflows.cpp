// Wrong: divides one running product by another, and both reach zero on a long list.
#include <cstdio>

static double p[1'000'000];
static double none[1'000'001];
static double odds[1'000'001];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int i = 0, read = 0; i < n && std::scanf("%d", &read) == 1; ++i) p[i] = read / 1e6;
  none[0] = 1;
  for (int i = 0; i < n; ++i) {
    none[i + 1] = none[i] * (1 - p[i]);
    odds[i + 1] = odds[i] + p[i] / (1 - p[i]);
  }
  double best = 0;
  for (int first = 0, end = 0; first < n; ++first) {
    while (end < n && odds[end] - odds[first] < 1) ++end;
    const double one = none[end] / none[first] * (odds[end] - odds[first]);
    if (one > best) best = one;
  }
  std::printf("%d\n", static_cast<int>(best * 1e6));
}
