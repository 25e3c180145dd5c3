#include <stdio.h>
#include <string.h>

static char s[1000001], t[500001];
static int n;
static int border[500001];

static int shift(void) {
  for (int i = 1, k = 0; i < n; border[++i] = k) {
    while (k > 0 && t[i] != t[k]) k = border[k];
    if (t[i] == t[k]) ++k;
  }
  for (int i = 0, k = 0; i < 2 * n; ++i) {
    while (k > 0 && s[i] != t[k]) k = border[k];
    if (s[i] == t[k] && ++k == n) return i + 1 - n;
  }
  return -1;
}

int main(void) {
  scanf("%d %s %s", &n, s, t);
  memcpy(s + n, s, n);
  printf("%d\n", shift());
}
