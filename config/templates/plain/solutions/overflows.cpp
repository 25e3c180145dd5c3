#include <iostream>

int main() {
  int n;
  std::cin >> n;
  unsigned sum = 0;
  for (int a; n-- > 0 && std::cin >> a;) sum += a;
  std::cout << sum << '\n';
}
