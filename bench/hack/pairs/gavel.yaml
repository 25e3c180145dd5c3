name: Count the pairs of equal values, in each of several cases
time_limit: 1s
input: |
  int t 1..10^4
  repeat t { int n 1..2*10^5; int a[n] 0..10^9 }
  require sum(n) <= 2*10^5
reference: solutions/right.c
tests:
  small: {random: {t: 1..3, n: 1..20}, count: 5}
  large: {random: {t: 1, n: max}, count: 2}
