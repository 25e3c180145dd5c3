name: The fewest letters to move from the front of s to its end to get t, or -1
time_limit: 1s
input: |
  int n 1..5*10^5
  string s[n] a-z
  string t[n] a-z
reference: solutions/right.c
tests:
  sample-1: {text: "5\nabcde\ncdeab\n"}
  sample-2: {text: "3\nabc\nacb\n"}
  small: {random: {n: 1..20}, count: 5}
  large: {random: {n: max}, count: 2}
