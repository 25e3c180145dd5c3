name: Postcard
time_limit: 1s

input: int run 1..1, x 0..999999
checker: checker.cpp
passes: 2

reference: solutions/marks_ends.c
solutions:
  solutions/plain_digits.c: WA
  solutions/keeps_a_file.c: WA

tests:
  sample: {text: "1 121\n"}
  edge: {cases: edge}
  random: {random: {}, count: 6}
