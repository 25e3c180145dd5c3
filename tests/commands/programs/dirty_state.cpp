// Leaves every kind of state behind, leaks, and exits from deep inside.
#include <cfenv>
#include <cstdlib>
#include <iostream>
#include <map>

long long total;
long long start = 5;
thread_local int calls;
std::map<int, long long> seen;

void finish(int depth) {
  static int finished = 0;
  if (depth > 0) finish(depth - 1);
  std::cout << total + start - 5 + finished++ + calls++ << '\n' << std::hex;
  start = 99;
  std::fesetround(FE_UPWARD);
  std::exit(0);
}

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  if (std::fegetround() != FE_TONEAREST || std::rand() != 1804289383) return 1;
  int n = 0;
  std::cin >> n;
  for (long long x = 0; std::cin >> x;) seen[static_cast<int>(seen.size())] = *new long long(x);
  for (const auto& entry : seen) total += entry.second;
  finish(3000);
}
