// Reads before main and writes after it, and defines names that the C library has too.
#include <iostream>

int open = 0, mmap = 0, fork = 0;

struct Solver {
  long long sum = 0;
  Solver() {
    int n = 0;
    std::cin >> n;
    for (long long x = 0; n-- > 0 && std::cin >> x;) sum += x;
  }
  ~Solver() { std::cout << sum + open++ + mmap++ + fork++ << '\n'; }
} solver;

int main() {}
