// Stops with two segments left, and names the first.
#include <stdio.h>

int main(void) {
  int low = 1, high, whole;
  scanf("%d", &high);
  while (low + 1 < high) {
    const int middle = (low + high) / 2;
    printf("? %d\n", middle);
    fflush(stdout);
    scanf("%d", &whole);
    if (whole) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  printf("! %d\n", low);
}
