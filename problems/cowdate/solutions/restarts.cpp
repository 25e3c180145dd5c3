// Wrong: starts afresh when an interval stops improving, so it misses the intervals that overlap it.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  double none = 1;
  double one = 0;
  double best = 0;
  for (int millionths = 0; n > 0 && std::scanf("%d", &millionths) == 1; --n) {
    const double p = millionths / 1e6;
    if (one >= none) {
      none = 1;
      one = 0;
    }
    one = one * (1 - p) + none * p;
    none *= 1 - p;
    if (one > best) best = one;
  }
  std::printf("%d\n", static_cast<int>(best * 1e6));
}
