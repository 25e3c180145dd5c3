#include <cstdio>
#include <queue>
#include <vector>

int main() {
  int n, m, u, v, w;
  scanf("%d %d", &n, &m);
  std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
  while (m-- > 0 && scanf("%d %d %d", &u, &v, &w) == 3) {
    edges[u].push_back({v, w});
    edges[v].push_back({u, w});
  }
  std::vector<long long> distance(n + 1, 1e18);
  std::priority_queue<std::pair<long long, int>> nearest;
  nearest.push({distance[1] = 0, 1});
  long long sum = 0;
  while (!nearest.empty()) {
    const auto [negated, from] = nearest.top();
    nearest.pop();
    if (-negated > distance[from]) continue;
    sum += distance[from];
    for (const auto& [to, weight] : edges[from]) {
      if (distance[from] + weight >= distance[to]) continue;
      distance[to] = distance[from] + weight;
      nearest.push({-distance[to], to});
    }
  }
  printf("%lld\n", sum);
}
