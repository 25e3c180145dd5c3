name: Count the places where p occurs in s
time_limit: 1s
input: |
  int n 1..10^6, m 1..n
  string s[n] a-z
  string p[m] a-z
reference: solutions/right.cpp
tests:
  small: {random: {n: 1..20}, count: 5}
  large: {random: {n: max}, count: 2}
