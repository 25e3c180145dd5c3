// It walks at random and starts again when it is stuck, until its steps run out.
#include <stdio.h>
#include <string.h>

static int n, m, head[100001], degree[100001], next[400002], to[400002], path[200001], length;
static char used[200001];

static void walk(int start) {
  static int first[100002], left[100001], edges[400000];
  for (int v = 1; v <= n; ++v) {
    first[v + 1] = first[v];
    for (int e = head[v]; e; e = next[e]) edges[first[v + 1]++] = e;
  }
  unsigned long long state = 1;
  for (int tries = 1 + 3000000 / (n + m + 3000); tries-- && length != m + 1;) {
    memset(used, 0, m + 1);
    memcpy(left, degree, (n + 1) * sizeof(int));
    int v = path[0] = start;
    for (length = 1; left[v];) {
      state = state * 6364136223846793005 + 1;
      int* pick = edges + first[v] + (state >> 33) % left[v];
      int *last = edges + first[v] + --left[v], e = *pick;
      *pick = *last, *last = e;
      if (!used[e / 2]) used[e / 2] = 1, path[length++] = v = to[e];
    }
  }
}

int main(void) {
  scanf("%d %d", &n, &m);
  for (int e = 2; e < 2 * m + 2; e += 2) scanf("%d %d", to + e, to + e + 1);
  for (int e = 2; e < 2 * m + 2; ++e) next[e] = head[to[e ^ 1]], head[to[e ^ 1]] = e, ++degree[to[e]];
  int odd = 0, start = to[2];
  for (int v = 1; v <= n; ++v)
    if (degree[v] % 2) ++odd, start = v;
  if (odd <= 2) walk(start);
  if (length != m + 1) puts("-1");
  else for (int i = 0; i < length; ++i) printf("%d\n", path[i]);
}
