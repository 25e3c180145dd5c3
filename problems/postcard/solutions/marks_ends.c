// Puts a 1 before six digits and a 0 after them, which shows which way round the row is.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int run, x = 0;
  char row[16];
  scanf("%d %15s", &run, row);
  if (run == 1) {
    printf("1%06d0\n", atoi(row));
    return 0;
  }
  for (int i = 1; i <= 6; ++i) x = 10 * x + row[row[0] == '1' ? i : 7 - i] - '0';
  printf("%d\n", x);
}
