name: The sum of the distances from vertex 1
time_limit: 1s
input: |
  int n 2..10^5, m n-1..2*10^5
  graph g[n, m] simple connected, int w 1..10^6
reference: solutions/right.cpp
tests:
  small: {random: {n: 2..20, m: min..min+5}, count: 5}
  large: {random: {n: max, m: max}, count: 2}
