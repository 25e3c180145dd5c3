name: Sparse ruler
output_only: true

input: int n 2..8
checker: checker.cpp

reference: solutions/known.py
solutions:
  solutions/doubling.py: {verdict: WA, score: 60..80}
  solutions/two_outputs: {verdict: WA, score: 50}

tests:
  sample: {text: "3\n"}
  sample-least: {text: "2\n"}
  four: {text: "4\n"}
  five: {text: "5\n"}
  six: {text: "6\n"}
  eight: {text: "8\n"}

groups:
  rulers: {points: 100, scoring: sum, tests: [four, five, six, eight]}

self_tests:
  mirrored: {input: "4\n", output: "0 2 5 6\n", expect: AC}
  distance-twice: {input: "4\n", output: "0 1 2 6\n", expect: WA}
  one-mark: {input: "1\n", expect: invalid}
