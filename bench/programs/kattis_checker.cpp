// Compares one number, in the protocol of Kattis.
#include <fstream>
#include <iostream>
#include <string>

int main(int, char** arguments) {
  long long got = 0, right = 0;
  std::ifstream(arguments[2]) >> right;
  std::string more;
  if (std::cin >> got && got == right && !(std::cin >> more)) return 42;
  std::ofstream(std::string(arguments[3]) + "judgemessage.txt") << "expected " << right << "\n";
  return 43;
}
