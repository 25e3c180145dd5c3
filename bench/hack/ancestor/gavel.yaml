name: Lowest common ancestors, with vertex 1 as the root
time_limit: 1s
input: |
  int n 1..10^5, q 1..10^5
  tree t[n]
  repeat q { int u 1..n, v 1..n }
reference: solutions/right.cpp
tests:
  small: {random: {n: 1..20, q: 1..20}, count: 5}
  large: {random: {n: max, q: max}, count: 2}
