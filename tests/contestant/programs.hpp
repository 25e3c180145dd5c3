#pragma once

#include <chrono>
#include <functional>
#include <thread>

/// What the tests of this folder share. They use few programs, so that the shared cache compiles each once.
namespace gavel::test {

inline constexpr const char* kAdds = R"(#include <stdio.h>
int main(void) {
  long a, b;
  if (scanf("%ld%ld", &a, &b) != 2) return 3;
  fprintf(stderr, "a=%ld\n", a);
  printf("%ld\n", a + b);
}
)";

/// Copies its input to its output, a byte at a time.
inline constexpr const char* kCopies = R"(#include <unistd.h>
int main(void) {
  for (char c; read(0, &c, 1) == 1;) if (write(1, &c, 1) != 1) return 1;
}
)";

/// Its input chooses how it fails.
inline constexpr const char* kCrashes = R"(#include <cassert>
#include <cstdio>
#include <vector>
int no_return(int x) { std::printf("%d\n", x); }
int get(std::vector<int>& values, int at) { return values[at]; }
int main() {
  int how = 0, unused;
  if (std::scanf("%d", &how) != 1) return 3;
  std::fprintf(stderr, "how=%d\n", how);
  std::vector<int> values(3);
  if (how == 1) return get(values, 3);
  assert(how != 2);
  if (how == 3) return values.at(7);
  if (how == 4) return values.data()[how];
  if (how == 5) return 2147483647 + how;
  if (how == 6) return *static_cast<volatile int*>(nullptr);
#if defined(LOCAL) && !defined(ONLINE_JUDGE)
  std::puts("local");
#else
  std::puts("online");
#endif
}
)";

/// Waits for something that another process is about to do. It gives up after a minute.
inline bool eventually(const std::function<bool()>& happened) {
  for (int tries = 0; tries < 6000 && !happened(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return happened();
}

}  // namespace gavel::test
