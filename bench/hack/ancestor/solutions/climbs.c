#include <stdio.h>

static int head[100001], next[200002], to[200002], depth[100001], parent[100001];

static void walk(int v, int from) {
  parent[v] = from;
  depth[v] = depth[from] + 1;
  for (int e = head[v]; e != 0; e = next[e]) {
    if (to[e] != from) walk(to[e], v);
  }
}

int main(void) {
  int n, q, u, v, edges = 0;
  scanf("%d %d", &n, &q);
  while (--n > 0 && scanf("%d %d", &u, &v) == 2) {
    to[++edges] = v, next[edges] = head[u], head[u] = edges;
    to[++edges] = u, next[edges] = head[v], head[v] = edges;
  }
  walk(1, 0);
  while (q-- > 0 && scanf("%d %d", &u, &v) == 2) {
    while (depth[u] > depth[v]) u = parent[u];
    while (depth[v] > depth[u]) v = parent[v];
    while (u != v) u = parent[u], v = parent[v];
    printf("%d\n", u);
  }
}
