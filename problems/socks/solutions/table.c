// Counts in a table, and passes over the colours that it has no room for.
#include <stdio.h>

int main(void) {
  int n, colour, seen[1001] = {0};
  long long ways = 0;
  scanf("%d", &n);
  while (scanf("%d", &colour) == 1) {
    if (colour <= 1000) ways += seen[colour]++;
  }
  printf("%lld\n", ways);
}
