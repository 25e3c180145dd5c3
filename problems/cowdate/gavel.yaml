name: Cow Dating
time_limit: 2s
memory_limit: 512MiB
files: {input: cowdate.in, output: cowdate.out}

input: |
  int n 1..10^6
  repeat n { int p 1..999999 }

checker: checker.cpp

reference: solutions/linear.cpp
naive: solutions/quadratic.cpp
solutions:
  solutions/linear.py: AC
  solutions/rounds.cpp: WA
  solutions/single_precision.cpp: WA
  solutions/underflows.cpp: WA
  solutions/restarts.cpp: WA
  solutions/pruned.cpp: TLE

tests:
  sample: {files: samples/*.in}

  least: {text: "1\n1\n"}
  greatest: {text: "1\n999999\n"}
  halves: {text: "2\n500000\n500000\n"}
  just-under-halves: {text: "3\n499990\n499000\n1\n"}
  just-over-half: {text: "2\n500002\n250001\n"}
  # The odds of the first two add up to 1.0003, so a third event only just hurts.
  just-enough: {text: "3\n333400\n333400\n300000\n"}
  alone-is-best: {text: "5\n400000\n400000\n1\n600000\n300000\n"}
  drop-the-first: {text: "3\n270000\n250000\n450000\n"}
  drop-the-last: {text: "3\n450000\n250000\n270000\n"}
  whole-list: {text: "4\n100000\n1\n20000\n30000\n"}
  # The values are 439421.9986, 437439.0014 and 439679.9999999996.
  just-below-integer: {text: "3\n311659\n281206\n282905\n"}
  just-above-integer: {text: "3\n296168\n293572\n265392\n"}
  nearly-integer: {text: "3\n272157\n321765\n279148\n"}
  short: {random: {n: 10..40, p: 1..350000}, count: 3}
  small-tiny: {random: {n: 4000, p: 1..300}}
  small-rare: {random: {n: 4000, p: 1..5000}}
  small-moderate: {random: {n: 4000, p: 1..200000}}
  small-near-certain: {random: {n: 4000, p: sorted 900000..999999}}
  small-just-enough: {random: {n: 4000, p: ramp-down 19500..19625}}
  small-pair-last: {run: [shapes.cpp, pair-last, 4000]}
  small-pair-inside: {run: [shapes.cpp, pair-inside, 4000]}
  small-bridge: {run: [shapes.cpp, bridge, 4000]}

  tiny: {random: {n: max, p: 1..3}}
  all-least: {random: {n: max, p: min}}
  bridge: {run: [shapes.cpp, bridge, 1000000]}
  rare: {random: {n: max, p: 1..60}}
  moderate: {random: {n: max, p: 1..20000}}
  long-just-enough: {random: {n: max, p: ramp-down 90000..90950}}
  pair-first: {run: [shapes.cpp, pair-first, 1000000]}
  pair-inside: {run: [shapes.cpp, pair-inside, 1000000]}
  pair-last: {run: [shapes.cpp, pair-last, 1000000]}
  uniform: {random: {n: max}}

stress:
  - [shapes.cpp, pair-inside, 12]
  - [shapes.cpp, bridge, 20]

groups:
  small:
    points: 25
    where: n <= 4000
  full:
    points: 75
