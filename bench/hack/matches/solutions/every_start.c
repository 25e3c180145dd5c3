#include <stdio.h>
#include <string.h>

static char s[1000001], p[1000001];

int main(void) {
  int n, m, count = 0;
  scanf("%d %d %s %s", &n, &m, s, p);
  for (int i = 0; i + m <= n; ++i) count += memcmp(s + i, p, m) == 0;
  printf("%d\n", count);
}
