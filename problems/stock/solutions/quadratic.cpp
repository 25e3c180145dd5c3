// Tries every pair of moments.
#include <cstdio>

static long long values[99'999];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  long long worst = 0;
  for (int sale = 0; sale < n; ++sale) {
    std::scanf("%lld", &values[sale]);
    for (int purchase = 0; purchase < sale; ++purchase) {
      if (values[sale] - values[purchase] < worst) worst = values[sale] - values[purchase];
    }
  }
  std::printf("%lld\n", worst);
}
