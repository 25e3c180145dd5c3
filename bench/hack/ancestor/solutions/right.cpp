#include <cstdio>

static int head[100001], next[200002], to[200002], depth[100001], parent[100001], jump[100001];

static void walk(int v, int from) {
  parent[v] = from;
  depth[v] = depth[from] + 1;
  const int far = jump[from];
  jump[v] = depth[from] - depth[far] == depth[far] - depth[jump[far]] ? jump[far] : from;
  for (int e = head[v]; e != 0; e = next[e]) {
    if (to[e] != from) walk(to[e], v);
  }
}

static int lift(int v, int level) {
  while (depth[v] > level) v = depth[jump[v]] >= level ? jump[v] : parent[v];
  return v;
}

int main() {
  int n, q, u, v, edges = 0;
  scanf("%d %d", &n, &q);
  while (--n > 0 && scanf("%d %d", &u, &v) == 2) {
    to[++edges] = v, next[edges] = head[u], head[u] = edges;
    to[++edges] = u, next[edges] = head[v], head[v] = edges;
  }
  walk(1, 0);
  while (q-- > 0 && scanf("%d %d", &u, &v) == 2) {
    u = lift(u, depth[v]);
    v = lift(v, depth[u]);
    while (u != v) {
      const int* step = jump[u] == jump[v] ? parent : jump;
      u = step[u];
      v = step[v];
    }
    printf("%d\n", u);
  }
}
