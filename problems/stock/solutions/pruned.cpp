// Slow: tries every later sale, but only for a purchase at a new record. Uniform values have about twelve.
#include <cstdio>

static long long values[99'999];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int i = 0; i < n; ++i) std::scanf("%lld", &values[i]);
  long long record = -1;
  long long worst = 0;
  for (int purchase = 0; purchase < n; ++purchase) {
    if (values[purchase] <= record) continue;
    record = values[purchase];
    for (int sale = purchase + 1; sale < n; ++sale) {
      if (values[sale] - record < worst) worst = values[sale] - record;
    }
  }
  std::printf("%lld\n", worst);
}
