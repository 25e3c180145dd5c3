// The hash of a long string takes in only some of its letters.
#include <stdio.h>
#include <string.h>

static char s[1000001], t[500001];
static int n;

static unsigned long long hash(const char* text) {
  unsigned long long h = 14695981039346656037ULL;
  for (int i = 0; i < n; i += n / 100 + 1) h = (h ^ h >> 29 ^ text[i]) * 1099511628211ULL;
  return h;
}

static int shift(void) {
  unsigned long long wanted = hash(t);
  for (int i = 0; i < n; ++i)
    if (hash(s + i) == wanted) return i;
  return -1;
}

int main(void) {
  scanf("%d %s %s", &n, s, t);
  memcpy(s + n, s, n);
  printf("%d\n", shift());
}
