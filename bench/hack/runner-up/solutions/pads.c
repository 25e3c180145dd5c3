// It makes an odd field even with a copy of the middle entrant, which can then come second to itself.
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

static int knockout(void) {
  static int beaten[1001][32], wins[1001];
  for (int step = 1; step < n; step *= 2) {
    for (int i = 0; i + step < n; i += 2 * step) {
      int winner = at[i], loser = at[i + step];
      if (greater(loser, winner)) winner = loser, loser = at[i];
      beaten[winner][wins[winner]++] = loser;
      at[i] = winner;
    }
  }
  int best = at[0], second = beaten[best][wins[best] - 1];
  for (int i = 0; i < wins[best] - 1; ++i)
    if (greater(beaten[best][i], second)) second = beaten[best][i];
  return second;
}

int main(void) {
  scanf("%d", &n);
  for (int i = 0; i < n; ++i) at[i] = i + 1;
  if (n > 28 && n % 2) at[n] = at[n / 2], ++n;
  printf("! %d\n", 2 * n - 3 <= n + 25 ? scan() : knockout());
}
