#include <stdio.h>

int main(void) {
  long long n, value, sum = 0;
  for (scanf("%lld", &n); n-- > 0; sum += value) scanf("%lld", &value);
  printf("%lld\n", sum);
}
