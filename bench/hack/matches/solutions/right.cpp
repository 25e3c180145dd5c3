#include <cstdio>

static char s[1000001], p[1000001];
static int border[1000001];

int main() {
  int n, m, count = 0;
  scanf("%d %d %s %s", &n, &m, s, p);
  for (int i = 1, k = 0; i < m; border[++i] = k) {
    while (k > 0 && p[i] != p[k]) k = border[k];
    if (p[i] == p[k]) ++k;
  }
  for (int i = 0, k = 0; i < n; ++i) {
    while (k > 0 && s[i] != p[k]) k = border[k];
    if (s[i] == p[k] && ++k == m) ++count;
  }
  printf("%d\n", count);
}
