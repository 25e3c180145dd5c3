#include <stdio.h>
#include <stdlib.h>

static int a[200000];

static int compare(const void* x, const void* y) { return *(const int*)x - *(const int*)y; }

int main(void) {
  int t, n;
  scanf("%d", &t);
  while (t-- > 0 && scanf("%d", &n) == 1) {
    for (int i = 0; i < n; ++i) scanf("%d", &a[i]);
    qsort(a, n, sizeof *a, compare);
    int pairs = 0;
    for (int i = 1, run = 0; i < n; ++i) pairs += run = a[i] == a[i - 1] ? run + 1 : 0;
    printf("%d\n", pairs);
  }
}
