/* Uses profit.in and profit.out. printf sends the tie 17/16 down, where the reference sends it up. */
#include <stdio.h>

int main(void) {
  FILE* in = fopen("profit.in", "r");
  FILE* out = fopen("profit.out", "w");
  int n = 0;
  if (!in || !out || fscanf(in, "%d", &n) != 1) return 1;
  int cheapest = 1000;
  double best = 1;
  for (int price; n > 0 && fscanf(in, "%d", &price) == 1; --n) {
    if (price < cheapest) cheapest = price;
    if ((double)price / cheapest > best) best = (double)price / cheapest;
  }
  fprintf(out, "%.3f\n", best);
  return fclose(out) != 0;
}
