// Trusts the post not to turn the card.
#include <stdio.h>

int main(void) {
  int run, x;
  scanf("%d %d", &run, &x);
  printf("%d\n", x);
}
