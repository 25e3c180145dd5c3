// Wrong: to fit in the time, it remembers only the last 1000 values.
#include <cstdio>

static long long recent[1000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  long long drop = 0;
  for (long long value = 0; n > 0 && std::scanf("%lld", &value) == 1; --n) {
    for (const long long earlier : recent) drop = earlier - value > drop ? earlier - value : drop;
    recent[n % 1000] = value;
  }
  std::printf("%lld\n", -drop);
}
