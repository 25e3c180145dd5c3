// It scans in a shuffled order, which is the same in every run.
#include <stdio.h>

static int n, at[1024];

static int greater(int i, int j) {
  int reply = 0;
  printf("? %d %d\n", i, j);
  fflush(stdout);
  scanf("%d", &reply);
  return reply;
}

static int scan(void) {
  int swapped = greater(at[1], at[0]), best = at[swapped], second = at[!swapped];
  for (int i = 2; i < n; ++i) {
    if (!greater(at[i], second)) continue;
    if (greater(at[i], best)) second = best, best = at[i];
    else second = at[i];
  }
  return second;
}

int main(void) {
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) at[i] = i + 1;
  unsigned state = 12345;
  for (int i = 1; i < n; ++i) {
    state = state * 1103515245 + 12345;
    int j = (state >> 16) % (i + 1), kept = at[i];
    at[i] = at[j], at[j] = kept;
  }
  printf("! %d\n", scan());
}
