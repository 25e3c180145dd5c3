name: Broken cable
time_limit: 1s

input: int n 1..10^9, broken 1..n
interactor: interactor.cpp

reference: solutions/halves.c
solutions:
  solutions/halves.py: AC
  solutions/skips_last.c: WA
  solutions/never_flushes.c: TLE

tests:
  sample: {text: "8 6\n"}
  edge: {cases: edge}
  small: {random: {n: 2..20}, count: 4}
  large: {random: {n: max}, count: 4}
