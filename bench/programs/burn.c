/* Does as many million steps of work as its input says. */
#include <stdio.h>

int main(void) {
  long millions;
  scanf("%ld", &millions);
  volatile unsigned long x = 1;
  for (long i = 0; i < millions * 1000000; ++i) x = x * 6364136223846793005UL + 1;
  puts("done");
}
