time_limit: 1s
memory_limit: 256MiB

# Only the interactor reads the input.
input: int n 1..10^9, hidden 1..n
interactor: interactor.cpp

reference: solutions/reference.cpp
solutions:
  solutions/counts_up.cpp: WA

tests:
  sample: {text: "10 7\n"}
  edge: {cases: edge}
  large: {random: {n: max}, count: 3}
