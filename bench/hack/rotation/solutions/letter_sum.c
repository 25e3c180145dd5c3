// It compares the letters whenever the hashes agree, but its hash ignores their order.
#include <stdio.h>
#include <string.h>

static char s[1000001], t[500001];
static int n;

static int shift(void) {
  long long difference = 0;
  for (int i = 0; i < n; ++i) difference += s[i] * s[i] * s[i] - t[i] * t[i] * t[i];
  for (int i = 0; i < n && difference == 0; ++i) {
    int same = 0;
    while (same < n && s[i + same] == t[same]) ++same;
    if (same == n) return i;
  }
  return -1;
}

int main(void) {
  scanf("%d %s %s", &n, s, t);
  memcpy(s + n, s, n);
  printf("%d\n", shift());
}
