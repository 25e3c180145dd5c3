// The base is random, but the hash wraps around at the size of a word.
#include <stdio.h>
#include <string.h>
#include <time.h>

static char s[1000001], t[500001];
static int n;

static int shift(void) {
  unsigned long long base = time(NULL) * 2654435761ULL | 1, wanted = 0, window = 0, power = 1;
  for (int i = 0; i < n; ++i) wanted = wanted * base + t[i], window = window * base + s[i], power *= base;
  for (int i = 0; i < n; ++i) {
    if (window == wanted) return i;
    window = window * base + s[i] - power * s[i];
  }
  return -1;
}

int main(void) {
  scanf("%d %s %s", &n, s, t);
  memcpy(s + n, s, n);
  printf("%d\n", shift());
}
