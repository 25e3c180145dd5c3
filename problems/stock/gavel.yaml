name: Stock market
time_limit: 1s
memory_limit: 256MiB

input: |
  int n 1..99999
  int v[n] 0..2^31

reference: solutions/linear.cpp
naive: solutions/quadratic.cpp
solutions:
  solutions/linear.py: AC
  solutions/overflows.cpp: WA
  solutions/ignores_order.cpp: WA
  solutions/unbroken_fall.cpp: WA
  solutions/looks_back_1000.cpp: WA
  solutions/pruned.cpp: TLE

tests:
  sample: {files: samples/*.in}

  only-zero: {text: "1\n0\n"}
  only-top: {text: "1\n2147483648\n"}
  top-to-zero: {text: "2\n2147483648 0\n"}
  zero-to-top: {text: "2\n0 2147483648\n"}
  drop-from-top: {text: "3\n2147483648 2147483648 2147483647\n"}
  drop-to-zero: {text: "3\n0 1 0\n"}
  zero-in-between: {text: "5\n7 0 3 9 0\n"}
  zero-then-rise: {text: "4\n9 0 5 4\n"}
  plateaus: {text: "10\n3 3 8 8 5 5 2 2 6 6\n"}
  neither-extreme: {text: "8\n0 60 50 55 20 90 70 100\n"}
  # The drops differ by one, which a float cannot see.
  close-rivals: {text: "6\n2000000001 3 2000000003 4 2000000004 6\n"}
  small: {random: {n: 5..30, v: 0..20}, count: 2}
  medium: {random: {n: 1000..3000}, count: 2}

  crash: {run: [shapes.cpp, crash, 99999]}
  early-top: {run: [shapes.cpp, crash, 99999, mirrored=1]}
  slide: {run: [shapes.cpp, slide, 99999]}
  rising-teeth: {run: [shapes.cpp, rising-teeth, 99999]}
  rising-troughs: {run: [shapes.cpp, rising-teeth, 99999, mirrored=1]}
  falling-teeth: {run: [shapes.cpp, falling-teeth, 99999]}
  first-to-last: {run: [shapes.cpp, first-to-last, 99999]}
  far-apart: {run: [shapes.cpp, far-apart, 99999]}
  rising: {random: {n: max, v: ramp-up}}
  falling: {random: {n: max, v: ramp-down}}
  all-top: {random: {n: max, v: max}}
  two-values: {random: {n: max, v: alternating 5..2000000000}}
  uniform: {random: {n: max}}

stress:
  - [shapes.cpp, far-apart, 8]
  - [shapes.cpp, rising-teeth, 10]
