name: Profit Maximization
time_limit: 1s
memory_limit: 256MiB
files: {input: profit.in, output: profit.out}

input: |
  int n 1..10^6
  int x[n] 1..1000

checker: checker.cpp

reference: solutions/linear.cpp
naive: solutions/quadratic.cpp
solutions:
  solutions/linear.py: AC
  solutions/files.c: AC
  solutions/truncates.cpp: WA
  solutions/largest_difference.cpp: WA
  solutions/buys_at_lowest.cpp: WA
  solutions/short_array.cpp: WA
  solutions/pruned.cpp: TLE

tests:
  sample: {files: samples/*.in}

  one-day: {text: "1\n1000\n"}
  one-fall: {text: "2\n1000 1\n"}
  widest: {text: "2\n1 1000\n"}
  zeros-after-point: {text: "2\n20 41\n"}
  three-digit-ratio: {text: "2\n3 1000\n"}
  ratio-not-difference: {text: "4\n500 1000 2 5\n"}
  plateaus: {text: "10\n6 6 2 2 5 5 9 9 3 3\n"}
  neither-extreme: {text: "8\n1000 60 70 50 90 80 130 1\n"}
  tie-exact-in-binary: {text: "2\n16 17\n"}
  tie-inexact-in-binary: {text: "2\n80 81\n"}
  just-below-tie: {text: "2\n973 991\n"}
  just-above-tie: {text: "2\n923 929\n"}
  # The later ratio is larger by 0.000002, and rounds to the next thousandth.
  close-rivals: {text: "4\n922 987 539 577\n"}
  always-falling: {random: {n: 1000, x: ramp-down}}
  small: {random: {n: 5..30}, count: 3}
  medium: {run: [shapes.cpp, drift, 3000], count: 2}

  equal-dips: {run: [shapes.cpp, equal-dips, 1000000]}
  equal-peaks: {run: [shapes.cpp, equal-dips, 1000000, mirrored=1]}
  first-to-last: {run: [shapes.cpp, first-to-last, 1000000]}
  far-apart: {run: [shapes.cpp, far-apart, 1000000]}
  late-dip: {run: [shapes.cpp, late-dip, 1000000]}
  drift: {run: [shapes.cpp, drift, 1000000]}
  falling-dips: {run: [shapes.cpp, falling-dips, 1000000]}
  falling-peaks: {run: [shapes.cpp, falling-dips, 1000000, mirrored=1]}
  rising-start: {run: [shapes.cpp, rising-start, 1000000]}
  rising-end: {run: [shapes.cpp, rising-start, 1000000, mirrored=1]}
  rising: {random: {n: max, x: sorted 7..999}}
  falling: {random: {n: max, x: reversed}}
  uniform: {random: {n: max}}

stress:
  - [shapes.cpp, drift, 12]
  - [shapes.cpp, far-apart, 8]
