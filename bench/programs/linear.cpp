// The largest drop from an earlier value to a later one.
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
  cout << drop << "\n";
}
