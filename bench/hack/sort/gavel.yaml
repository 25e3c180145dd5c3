name: Sort the numbers
time_limit: 1s
input: |
  int n 1..2*10^5
  int a[n] 1..10^9
reference: solutions/right.cpp
tests:
  small: {random: {n: 1..20}, count: 5}
  large: {random: {n: max}, count: 2}
