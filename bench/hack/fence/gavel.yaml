name: Say whether each point is IN, ON or OUT of the polygon
time_limit: 1s
input: |
  int n 3..2000, q 1..1000
  polygon p[n] -10^9..10^9 either collinear
  repeat q { int x, y -10^9..10^9 }
reference: solutions/right.c
tests:
  sample: {text: "4 3\n0 0\n4 0\n4 4\n0 4\n2 2\n4 1\n5 5\n"}
  small: {random: {n: 3..20, q: 1..20}, count: 5}
  large: {random: {n: max, q: max}, count: 2}
