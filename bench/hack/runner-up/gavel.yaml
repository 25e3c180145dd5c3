name: Find the second largest of n hidden values in n + 25 comparisons
time_limit: 1s
input: |
  int n 2..1000
  perm p[n]
interactor: interactor.cpp
reference: solutions/right.c
tests:
  sample: {text: "4\n2 4 1 3\n"}
  small: {random: {n: 2..20}, count: 5}
  large: {random: {n: max}, count: 2}
