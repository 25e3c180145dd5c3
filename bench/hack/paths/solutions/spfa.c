#include <stdio.h>

static int head[100001], next[400002], to[400002], weight[400002], queue[1 << 17], queued[100001];
static long long distance[100001];

int main(void) {
  int n, m, u, v, w, edges = 0;
  scanf("%d %d", &n, &m);
  while (m-- > 0 && scanf("%d %d %d", &u, &v, &w) == 3) {
    to[++edges] = v, weight[edges] = w, next[edges] = head[u], head[u] = edges;
    to[++edges] = u, weight[edges] = w, next[edges] = head[v], head[v] = edges;
  }
  for (v = 2; v <= n; ++v) distance[v] = 1e18;
  queue[0] = 1;
  for (unsigned first = 0, last = 1; first != last;) {
    u = queue[first++ % (1 << 17)];
    queued[u] = 0;
    for (int e = head[u]; e != 0; e = next[e]) {
      if (distance[u] + weight[e] >= distance[to[e]]) continue;
      distance[to[e]] = distance[u] + weight[e];
      if (!queued[to[e]]++) queue[last++ % (1 << 17)] = to[e];
    }
  }
  long long sum = 0;
  for (v = 1; v <= n; ++v) sum += distance[v];
  printf("%lld\n", sum);
}
