// It first tests for connection by spreading a mark along the edges, for too few rounds.
#include <stdio.h>

static int n, m, head[100001], degree[100001], next[400002], to[400002], path[200001], length;
static char used[200001];

static void walk(int start) {
  static int stack[200001];
  int top = 0;
  for (stack[top++] = start; top;) {
    int v = stack[top - 1], e = head[v];
    while (e && used[e / 2]) e = next[e];
    head[v] = e;
    if (e) used[e / 2] = 1, stack[top++] = to[e];
    else path[length++] = stack[--top];
  }
}

int main(void) {
  scanf("%d %d", &n, &m);
  for (int e = 2; e < 2 * m + 2; e += 2) scanf("%d %d", to + e, to + e + 1);
  for (int e = 2; e < 2 * m + 2; ++e) next[e] = head[to[e ^ 1]], head[to[e ^ 1]] = e, ++degree[to[e]];
  int odd = 0, start = to[2];
  for (int v = 1; v <= n; ++v)
    if (degree[v] % 2) ++odd, start = v;
  static char reached[100001];
  reached[start] = 1;
  for (int round = 0; round < 100 && odd <= 2; ++round)
    for (int e = 2; e < 2 * m + 2; ++e) reached[to[e]] |= reached[to[e ^ 1]];
  int connected = 1;
  for (int v = 1; v <= n; ++v) connected &= reached[v] || !degree[v];
  if (odd <= 2 && connected) walk(start);
  if (length != m + 1) puts("-1");
  else for (int i = 0; i < length; ++i) printf("%d\n", path[i]);
}
