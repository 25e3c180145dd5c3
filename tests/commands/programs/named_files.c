/* Uses the problem's named files for some inputs, and never closes them. */
#include <stdio.h>

int main(void) {
  FILE* in = fopen("sum.in", "r");
  int n;
  long long sum = 0, x;
  fscanf(in, "%d", &n);
  while (fscanf(in, "%lld", &x) == 1) sum += x;
  fprintf(n % 2 ? fopen("sum.out", "a") : stdout, "%lld\n", sum);
}
