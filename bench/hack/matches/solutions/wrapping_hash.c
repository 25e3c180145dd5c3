#include <stdio.h>

static char s[1000001], p[1000001];

int main(void) {
  int n, m, count = 0;
  scanf("%d %d %s %s", &n, &m, s, p);
  unsigned long long wanted = 0, window = 0, power = 1;
  for (int i = 0; i < m; ++i) wanted = wanted * 1000003 + p[i], power *= 1000003;
  for (int i = 0; i < n; ++i) {
    window = window * 1000003 + s[i] - (i >= m ? power * s[i - m] : 0);
    count += i + 1 >= m && window == wanted;
  }
  printf("%d\n", count);
}
