name: The sum of the largest value in each window of k
time_limit: 1s
input: |
  int n 1..5*10^5, k 1..n
  int a[n] -10^9..10^9
reference: solutions/right.c
tests:
  small: {random: {n: 1..20}, count: 5}
  large: {random: {n: max}, count: 2}
