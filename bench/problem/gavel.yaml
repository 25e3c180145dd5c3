# A problem of the usual size, for timing `gen` and `verify`: 25 tests, 12 of them with N = 10^6.
name: Largest drop
time_limit: 1s
input: |
  int n 1..10^6
  int a[n] 1..1000
reference: ../programs/linear.cpp
naive: ../programs/quadratic.cpp
solutions:
  ../programs/linear.py: AC
  ../programs/needle.cpp: WA
tests:
  needle: {text: "7\n7 7 7 7 7 3 6\n"}
  small: {random: {n: 1..10}, count: 6}
  medium: {random: {n: 2000}, count: 6}
  large: {random: {n: max}, count: 12}
