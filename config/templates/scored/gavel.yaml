time_limit: 1s
memory_limit: 256MiB

input: |
  int n 1..10^5
  int a[n] 1..10^9

reference: solutions/reference.cpp
solutions:
  solutions/overflows.cpp: {verdict: WA, score: 40}

tests:
  sample: {text: "3\n1 2 3\n", answer: "6\n"}
  edge: {cases: edge}
  small-values: {random: {n: max, a: 1..1000}, count: 2}
  large: {random: {n: max}, count: 2}

# A test joins each group whose condition it meets.
groups:
  small-values: {points: 40, where: a <= 1000}
  any: {points: 60}
