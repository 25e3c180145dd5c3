#include <bits/stdc++.h>
using namespace std;

int main(int argc, char** argv) {
  mt19937 random(atoi(argv[argc - 1]));
  int n = random() % 8 + 1;
  cout << n << "\n";
  for (int i = 0; i < n; i++) cout << random() % 10 << " \n"[i == n - 1];
}
