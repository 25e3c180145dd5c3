name: Print the vertices of a walk that uses each edge once, or -1
time_limit: 1s
input: |
  int n 1..10^5, m 1..2*10^5
  graph g[n, m]
checker: checker.cpp
reference: solutions/right.c
tests:
  sample-1: {text: "4 4\n1 2\n2 3\n3 1\n3 4\n"}
  sample-2: {text: "4 3\n1 2\n1 3\n1 4\n"}
  small: {random: {n: 1..20, m: 1..20}, count: 5}
  large: {random: {n: max, m: max}, count: 2}
