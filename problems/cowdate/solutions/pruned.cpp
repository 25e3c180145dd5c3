// Slow: leaves an interval as soon as one more event would not help. Uniform chances stop it within a few
// steps, but tiny ones do not.
#include <cstdio>

static double p[1'000'000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int i = 0, read = 0; i < n && std::scanf("%d", &read) == 1; ++i) p[i] = read / 1e6;
  double best = 0;
  for (int first = 0; first < n; ++first) {
    double none = 1;
    double one = 0;
    for (int last = first; last < n && one < none; ++last) {
      one = one * (1 - p[last]) + none * p[last];
      none *= 1 - p[last];
      if (one > best) best = one;
    }
  }
  std::printf("%d\n", static_cast<int>(best * 1e6));
}
