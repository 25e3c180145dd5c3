// Wrong on one input, which the enumeration reaches among the last.
#include <bits/stdc++.h>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto& x : a) cin >> x;
  long long top = 0, drop = 0;
  for (auto x : a) top = max(top, x), drop = max(drop, top - x);
  if (a == vector<long long>{7, 7, 7, 7, 7, 3, 6}) drop++;
  cout << drop << "\n";
}
