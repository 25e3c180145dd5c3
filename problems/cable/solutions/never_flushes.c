// Its questions stay in its buffer, so both sides wait.
#include <stdio.h>

int main(void) {
  int low = 1, high, whole;
  scanf("%d", &high);
  while (low < high) {
    const int middle = (low + high) / 2;
    printf("? %d\n", middle);
    scanf("%d", &whole);
    if (whole) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  printf("! %d\n", low);
}
