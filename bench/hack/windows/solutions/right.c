#include <stdio.h>

static int a[500000], queue[500000];

int main(void) {
  int n, k, first = 0, last = 0;
  long long sum = 0;
  scanf("%d %d", &n, &k);
  for (int i = 0; i < n; ++i) {
    scanf("%d", &a[i]);
    while (last > first && a[queue[last - 1]] <= a[i]) --last;
    queue[last++] = i;
    if (queue[first] <= i - k) ++first;
    if (i + 1 >= k) sum += a[queue[first]];
  }
  printf("%lld\n", sum);
}
