name: Seesaw
time_limit: 1s

input: |
  int n 2..10^5
  int w[n] 1..10^9

grader: graders

reference: solutions/sweep.cpp
solutions:
  solutions/sweep.py: AC
  solutions/overflows.cpp: WA

tests:
  sample: {text: "4\n3 1 4 2\n", answer: "2\n"}
  edge: {cases: edge}
  small: {random: {n: 2..10}, count: 3}
  large: {random: {n: max}}
