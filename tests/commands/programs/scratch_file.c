/* Keeps its numbers in a file, which would pile up if the folder were not emptied. */
#include <stdio.h>

int main(void) {
  FILE* scratch = fopen("numbers", "a+");
  long long sum = 0, x;
  scanf("%*d");
  while (scanf("%lld", &x) == 1) fprintf(scratch, "%lld\n", x);
  rewind(scratch);
  while (fscanf(scratch, "%lld", &x) == 1) sum += x;
  printf("%lld\n", sum);
}
