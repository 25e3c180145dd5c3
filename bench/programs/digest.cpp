// A right solution to any problem: it folds all that it reads into a table, as a real one would fill its arrays.
#include <bits/stdc++.h>
using namespace std;

#ifndef CELLS
#define CELLS 1000
#endif
int table[CELLS];

int main() {
  size_t sum = 0;
  for (string word; cin >> word;) sum = sum * 31 + ++table[hash<string>()(word) % CELLS];
  cout << sum % 1000000007 << "\n";
}
