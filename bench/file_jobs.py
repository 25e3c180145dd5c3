"""Generating, validating and checking large files, through the command and through the headers."""

import random
from functools import partial

from measure import ROOT, Bench, Command, compare_times, duration, row

INTEGERS = "int n 1..10^6; int a[n] 1..10^9"


def write_outputs(bench: Bench) -> None:
    """Right outputs that differ from the answer: one in its white space, one in its last digits."""
    source = random.Random(1)
    integers = [str(source.randint(1, 10**9)) for _ in range(10**6)]
    bench.write("integers.ans", " ".join(integers) + "\n")
    bench.write("integers.out", "\n".join(integers) + "\n")
    reals = [source.uniform(0, 1000) for _ in range(10**6)]
    bench.write("reals.ans", "".join(f"{x:.9f}\n" for x in reals))
    bench.write("reals.out", "".join(f"{x:.7f}\n" for x in reals))


def targets(bench: Bench) -> None:
    include = f"-I{ROOT / 'build' / 'include'}"
    generate: Command = [bench.gavel, "gen", "--input", INTEGERS, "--set", "n=max", "--seed", "1"]
    peer = bench.peer("generate")
    compare_times("generate 10⁶ integers", partial(bench.run, generate), peer, "5×")
    generator = bench.compile("header_generator.cpp", "generator", include)
    compare_times("the same through `gen.hpp`", partial(bench.run, [generator, "1000000", "1"]), peer, "5×")

    bench.run(generate, stdout="big.in")
    validate: Command = [bench.gavel, "validate", "--input", INTEGERS, "big.in"]
    compare_times(
        "validate 10⁶ integers", partial(bench.run, validate), bench.peer("validate", stdin="big.in"), "10×"
    )

    write_outputs(bench)
    for kind, checker in [("integers", "tokens"), ("reals", "float:1e-6")]:
        files = ["big.in", f"{kind}.out", f"{kind}.ans"]
        ours = partial(bench.run, [bench.gavel, "check", "--checker", checker, *files])
        compare_times(f"check 10⁶ {kind}", ours, bench.peer(f"check-{kind}", *files), "10×")
    files = ["big.in", "integers.out", "integers.ans"]
    ours = partial(bench.run, [bench.compile("header_checker.cpp", "checker", include), *files])
    compare_times("check 10⁶ integers through `check.hpp`", ours, bench.peer("check-integers", *files), "10×")


STRUCTURES = {
    "64-bit integers": "int n N..N; int a[n] -10^18..10^18",
    "a string": "int n N..N; string s[n] a-z",
    "a permutation": "int n N..N; perm p[n]",
    "a tree": "int n N..N; tree t[n]",
    "a simple connected graph": "int n N/4..N/4, m N..N; graph g[n, m] simple connected",
    "queries": "int q N..N; repeat q { int l 1..10^9, r l..10^9 }",
}


def structures(bench: Bench) -> None:
    for name, template in STRUCTURES.items():
        figures = []
        for size in ("10^6", "10^7"):
            description = template.replace("N", size)
            generate: Command = [bench.gavel, "gen", "--input", description, "--seed", "1"]
            validate: Command = [bench.gavel, "validate", "--input", description, "big.in"]
            making = min(bench.run(generate, stdout="big.in") for _ in range(2))
            figures.append(f"{duration(making)}, {duration(min(bench.run(validate) for _ in range(2)))}")
        row(f"generate, validate {name} at 10⁶; at 10⁷", "; ".join(figures))
