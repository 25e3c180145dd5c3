// Wrong: a float has seven digits, and the answer needs nine.
#include <cstdio>

static float misses[1'000'000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  float none = 1;
  float odds = 0;
  float best = 0;
  for (int first = 0, last = 0, millionths = 0; last < n; ++last) {
    std::scanf("%d", &millionths);
    misses[last] = 1 - static_cast<float>(millionths) / 1e6F;
    none *= misses[last];
    odds += 1 / misses[last] - 1;
    for (; first < last && odds - (1 / misses[first] - 1) >= 1; ++first) {
      none /= misses[first];
      odds -= 1 / misses[first] - 1;
    }
    if (none * odds > best) best = none * odds;
  }
  std::printf("%d\n", static_cast<int>(best * 1e6F));
}
