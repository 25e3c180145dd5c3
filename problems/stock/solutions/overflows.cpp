// Wrong: 2^31 is one more than an int holds.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  int peak = 0;
  long long worst = 0;
  for (long long read = 0; n > 0 && std::scanf("%lld", &read) == 1; --n) {
    const int value = static_cast<int>(read);
    if (value > peak) peak = value;
    const long long change = static_cast<long long>(value) - peak;
    if (change < worst) worst = change;
  }
  std::printf("%lld\n", worst);
}
