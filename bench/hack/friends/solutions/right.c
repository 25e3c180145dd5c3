#include <stdio.h>

static int parent[200001], size[200001];

static int find(int v) {
  while (parent[v] != v) parent[v] = parent[parent[v]], v = parent[v];
  return v;
}

int main(void) {
  int n, q, u, v;
  scanf("%d %d", &n, &q);
  for (v = 1; v <= n; ++v) parent[v] = v, size[v] = 1;
  while (q-- > 0 && scanf("%d %d", &u, &v) == 2) {
    u = find(u), v = find(v);
    if (u != v) parent[v] = u, size[u] += size[v];
    printf("%d\n", size[u]);
  }
}
