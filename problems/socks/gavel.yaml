name: Socks
time_limit: 1s

input: |
  int n 1..200000
  int colour[n] 1..10^9

reference: solutions/sorts.c
solutions:
  solutions/counts.py: AC
  solutions/table.c: {score: 30, groups: {few: WA, pale: 30}}
  solutions/in_32_bits.c: {verdict: WA, score: 20, groups: {few: AC, pale: WA, any: 0}}

tests:
  sample: {text: "5\n2 7 2 2 7\n", answer: "4\n"}
  one-sock: {text: "1\n1\n"}
  few-alike: {text: "3\n1000000000 1 1000000000\n"}
  few: {random: {n: 1..1000, colour: 990..1010}, count: 3}
  pale: {random: {n: max, colour: 1..1000}}
  one-colour: {random: {n: max, colour: 1}}
  two-colours: {random: {n: max, colour: 1..2}}
  bright: {random: {n: max, colour: 999900000..10^9}}

groups:
  few: {points: 20, where: n <= 1000}
  pale: {points: 30, where: colour <= 1000}
  any: {points: 50, tests: bright, needs: [few, pale]}
