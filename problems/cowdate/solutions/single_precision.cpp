// Wrong: a float has seven digits, and the answer needs nine.
#include <cstdio>

static float p[1'000'000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  for (int i = 0; i < n; ++i) {
    int millionths = 0;
    std::scanf("%d", &millionths);
    p[i] = static_cast<float>(millionths) / 1e6F;
  }
  float none = 1;
  float odds = 0;
  float best = 0;
  for (int first = 0, end = 0; first < n; ++first) {
    for (; end < n && odds < 1; ++end) {
      none *= 1 - p[end];
      odds += p[end] / (1 - p[end]);
    }
    if (none * odds > best) best = none * odds;
    none /= 1 - p[first];
    odds -= p[first] / (1 - p[first]);
  }
  std::printf("%d\n", static_cast<int>(best * 1e6F));
}
