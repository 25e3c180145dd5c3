#include <stdio.h>

static char s[300003];

int main(void) {
  s[0] = '^';
  scanf("%s", s + 1);
  long long count = 0;
  for (int first = 1, last; s[first] != 0; first = last + 1) {
    // Runs of one letter are counted at once, so the obvious worst case is quick.
    for (last = first; s[last + 1] == s[first];) ++last;
    count += (last - first + 1LL) * (last - first + 2) / 2;
    for (int r = 1; s[first - r] == s[last + r]; ++r) ++count;
  }
  printf("%lld\n", count);
}
