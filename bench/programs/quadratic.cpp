#include <bits/stdc++.h>
using namespace std;

long long a[1000005];

int main() {
  int n;
  cin >> n;
  for (int i = 0; i < n; i++) cin >> a[i];
  long long drop = 0;
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++) drop = max(drop, a[i] - a[j]);
  cout << drop << endl;
}
