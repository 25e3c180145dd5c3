// The modulus is a large prime, but the base is fixed.
#include <stdio.h>
#include <string.h>

static char s[1000001], t[500001];
static int n;
static const unsigned long long MOD = (1ULL << 61) - 1, BASE = 911382323;

static unsigned long long times(unsigned long long a, unsigned long long b) { return (__uint128_t)a * b % MOD; }

static int shift(void) {
  unsigned long long wanted = 0, window = 0, power = 1;
  for (int i = 0; i < n; ++i) {
    wanted = (times(wanted, BASE) + t[i]) % MOD;
    window = (times(window, BASE) + s[i]) % MOD;
    power = times(power, BASE);
  }
  for (int i = 0; i < n; ++i) {
    if (window == wanted) return i;
    window = (times(window, BASE) + s[i] + MOD - times(power, s[i])) % MOD;
  }
  return -1;
}

int main(void) {
  scanf("%d %s %s", &n, s, t);
  memcpy(s + n, s, n);
  printf("%d\n", shift());
}
