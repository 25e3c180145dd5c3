// It has two hashes with rising powers, and both bases are fixed.
#include <stdio.h>
#include <string.h>

static char s[1000001], t[500001];
static int n;
static const long long MOD[2] = {1e9 + 7, 1e9 + 9}, BASE[2] = {131, 137};
static int power[2][1000001], prefix[2][1000001];

static int shift(void) {
  long long wanted[2] = {0, 0};
  for (int h = 0; h < 2; ++h) {
    power[h][0] = 1;
    for (int i = 0; i < 2 * n; ++i) {
      power[h][i + 1] = power[h][i] * BASE[h] % MOD[h];
      prefix[h][i + 1] = (prefix[h][i] + (s[i] - 'a' + 1LL) * power[h][i]) % MOD[h];
      if (i < n) wanted[h] = (wanted[h] + (t[i] - 'a' + 1LL) * power[h][i]) % MOD[h];
    }
  }
  for (int i = 0; i < n; ++i) {
    int same = 1;
    for (int h = 0; h < 2; ++h) same &= (prefix[h][i + n] - prefix[h][i] - wanted[h] * power[h][i]) % MOD[h] == 0;
    if (same) return i;
  }
  return -1;
}

int main(void) {
  scanf("%d %s %s", &n, s, t);
  memcpy(s + n, s, n);
  printf("%d\n", shift());
}
