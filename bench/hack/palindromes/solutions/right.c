#include <stdio.h>

static char s[600003];
static int radius[600003];

int main(void) {
  int n = 2;
  s[0] = '^', s[1] = '|';
  for (int c; (c = getchar()) >= 'a'; s[n++] = '|') s[n++] = c;
  long long count = 0;
  for (int i = 1, centre = 0; i < n; ++i) {
    int room = centre + radius[centre] - i, r = 0;
    if (room > 0) r = radius[2 * centre - i] < room ? radius[2 * centre - i] : room;
    while (s[i - r - 1] == s[i + r + 1]) ++r;
    radius[i] = r;
    if (r > room) centre = i;
    count += (r + 1) / 2;
  }
  printf("%lld\n", count);
}
