#include <stdio.h>

static int a[500000];

int main(void) {
  int n, k, best = 0;
  long long sum = 0;
  scanf("%d %d", &n, &k);
  for (int i = 0; i < n; ++i) {
    scanf("%d", &a[i]);
    if (a[i] >= a[best]) best = i;
    if (best <= i - k) {
      for (int j = best = i; j > i - k; --j) best = a[j] > a[best] ? j : best;
    }
    if (i + 1 >= k) sum += a[best];
  }
  printf("%lld\n", sum);
}
