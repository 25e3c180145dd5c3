// The worst purchase for each sale is the highest value so far.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  long long peak = 0;
  long long worst = 0;
  for (long long value = 0; n > 0 && std::scanf("%lld", &value) == 1; --n) {
    if (value > peak) peak = value;
    if (value - peak < worst) worst = value - peak;
  }
  std::printf("%lld\n", worst);
}
