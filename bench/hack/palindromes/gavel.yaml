name: Count the substrings that are palindromes
time_limit: 1s
input: |
  string s[1..3*10^5] a-z
reference: solutions/right.c
tests:
  small: {random: {len(s): 1..20}, count: 5}
  large: {random: {len(s): max}, count: 2}
