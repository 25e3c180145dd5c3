#include <algorithm>
#include <cstdio>

static int a[200000];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
  std::sort(a, a + n);
  for (int i = 0; i < n; ++i) printf("%d\n", a[i]);
}
