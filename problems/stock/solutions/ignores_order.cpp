// Wrong: subtracts the highest value from the lowest, even if the lowest came first.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  long long lowest = 1LL << 31;
  long long highest = 0;
  for (long long value = 0; n > 0 && std::scanf("%lld", &value) == 1; --n) {
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  std::printf("%lld\n", lowest - highest);
}
