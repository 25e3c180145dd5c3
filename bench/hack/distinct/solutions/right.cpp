#include <algorithm>
#include <cstdio>

static int a[200000];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
  std::sort(a, a + n);
  printf("%d\n", static_cast<int>(std::unique(a, a + n) - a));
}
