// It splices cycles into the walk and into those cycles, but no deeper.
#include <stdio.h>

static int n, m, head[100001], degree[100001], next[400002], to[400002], path[200001], length;
static char used[200001];

static int trails[3][200001];

static void splice(int v, int depth) {
  int *trail = trails[depth], size = 0;
  for (trail[size++] = v;; trail[size++] = v = to[head[v]]) {
    while (head[v] && used[head[v] / 2]) head[v] = next[head[v]];
    if (!head[v]) break;
    used[head[v] / 2] = 1;
  }
  for (int i = 0; i < size; ++i) {
    if (depth < 2) splice(trail[i], depth + 1);
    else path[length++] = trail[i];
  }
}

static void walk(int start) {
  splice(start, 0);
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
