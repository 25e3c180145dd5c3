name: A
statement: [a.h]
time_limit: 1s
memory_limit: 64MiB
standard: c++17
time_multipliers: {python: 2}
files: {input: a.in, output: a.out}
input: |
  int n 1..9
  int a[n] 1..n
validator: [a.cpp]
checker: a.cpp
checker_points: percent
protocol: testlib
passes: 2
include: {cpp: a.h, default: tests}
reference: a.cpp
tests:
  sample: {text: "1\n1\n", answer: "1\n", points: 2}
  given: {files: data/*/g/*.in, checker_args: [x]}
  drawn: &drawn {random: {n: max, a: sorted}, count: 2, seed: 1}
  again: {<<: *drawn, sample: true}
  edge: {cases: [edge, worst], pin: {n: 1..3}}
  made: {run: [a.cpp, 1]}
self_tests:
  bad: {input: {file: tests/01}, output: "2", answer: "1", expect: WA}
stress:
  - [a.cpp, 2]
groups:
  small: {points: 40, where: n <= 3, scoring: sum}
  rest: {points: 60, tests: ["{drawn,made}*"], needs: small}
solutions:
  graders/a.cpp: {verdict: [WA, TLE], score: 1..40, groups: {small: AC, rest: 0}}
