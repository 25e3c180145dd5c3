#include <cstdio>
#include <unordered_set>

int main() {
  int n, x;
  scanf("%d", &n);
  std::unordered_set<int> seen;
  while (n-- > 0 && scanf("%d", &x) == 1) seen.insert(x);
  printf("%zu\n", seen.size());
}
