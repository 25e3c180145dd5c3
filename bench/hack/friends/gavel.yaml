name: The size of u's group after each new friendship
time_limit: 1s
input: |
  int n 1..2*10^5, q 1..10^5
  repeat q { int u 1..n, v 1..n }
reference: solutions/right.c
tests:
  small: {random: {n: 1..20, q: 1..20}, count: 5}
  large: {random: {n: max, q: max}, count: 2}
