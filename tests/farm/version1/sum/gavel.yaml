time_limit: 5s
input: int n 1..20; int a[n] 0..10^9
reference: right.c
tests:
  small: {random: {n: 2}}
  large: {random: {n: max}, count: 2}
groups:
  small: {points: 30, where: n <= 2}
  full: {points: 70}
