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
  if (odd <= 2) walk(start);
  if (length != m + 1) puts("-1");
  else for (int i = 0; i < length; ++i) printf("%d\n", path[i]);
}
