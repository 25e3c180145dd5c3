#include <stdio.h>
#include <string.h>

static int key[1 << 20], count[1 << 20];

int main(void) {
  int t, n, x;
  scanf("%d", &t);
  while (t-- > 0 && scanf("%d", &n) == 1) {
    memset(count, 0, sizeof count);
    memset(key, 0, sizeof key);
    long long pairs = 0;
    while (n-- > 0 && scanf("%d", &x) == 1) {
      unsigned slot = x * 2654435761U >> 12;
      while (count[slot] > 0 && key[slot] != x) slot = (slot + 1) % (1 << 20);
      key[slot] = x;
      pairs += count[slot]++;
    }
    printf("%lld\n", pairs);
  }
}
