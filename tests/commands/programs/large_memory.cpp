// Counts on untouched memory being zero: in a huge array, from calloc, and deep in the stack.
#include <cstdio>
#include <cstdlib>
#include <vector>

int counts[100000000];

int main() {
  int n = 0;
  std::scanf("%d", &n);
  volatile int local[300000];
  int* heap = static_cast<int*>(std::calloc(3000000, sizeof(int)));
  std::vector<long long> values(n);
  values.reserve(200000);
  long long sum = 0;
  for (long long& x : values) {
    std::scanf("%lld", &x);
    sum += x + counts[x % 100000000] + heap[x % 3000000] + local[x % 200000];
  }
  for (const long long x : values) local[x % 200000] = heap[x % 3000000] = counts[x % 100000000] = 1;
  std::printf("%lld\n", sum);
}
