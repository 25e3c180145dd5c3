// Wrong: forgets the peak at every rise, though a drop may go on after it.
#include <cstdio>

int main() {
  int n = 0;
  std::scanf("%d", &n);
  long long peak = 0;
  long long previous = 0;
  long long worst = 0;
  for (long long value = 0; n > 0 && std::scanf("%lld", &value) == 1; --n) {
    if (value > previous) peak = value;
    if (value - peak < worst) worst = value - peak;
    previous = value;
  }
  std::printf("%lld\n", worst);
}
