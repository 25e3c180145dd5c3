#include <stdio.h>
#include <stdlib.h>

static int colours[200000];

static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

int main(void) {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) scanf("%d", &colours[i]);
  qsort(colours, n, sizeof *colours, compare);
  long long ways = 0;
  for (int i = 1, alike = 0; i < n; ++i) {
    alike = colours[i] == colours[i - 1] ? alike + 1 : 0;
    ways += alike;
  }
  printf("%lld\n", ways);
}
