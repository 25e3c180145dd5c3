time_limit: 1s
memory_limit: 256MiB

input: |
  int n 1..10^5
  int a[n] 1..10^9

reference: solutions/reference.cpp
solutions:
  solutions/overflows.cpp: WA

tests:
  sample: {text: "3\n1 2 3\n", answer: "6\n"}
  edge: {cases: edge}
  small: {random: {n: 2..10}, count: 3}
  large: {random: {n: max}, count: 2}
