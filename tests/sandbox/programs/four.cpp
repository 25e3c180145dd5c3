#include <cstdio>
#include <vector>

int depth(int n) { return n == 0 ? 0 : *(volatile int*)&n - n + depth(n - 1) + 1; }

int main() {
  int mode = 0;
  std::scanf("%d", &mode);
  std::vector<std::vector<char>> hoard;
  while (mode == 2 && hoard.size() < 600) hoard.emplace_back(1 << 20, 1);
  if (mode == 3) hoard.at(5).clear();
  std::printf("%d\n", mode == 4 ? depth(200000) : 2);
}
