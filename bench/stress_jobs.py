"""Stress tests beside a shell loop on every core."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Union

from measure import PROGRAMS, ROOT, Bench, duration, row

TINY = "int n 1..8; int a[n] 0..9"
NEEDLE_INPUTS = 960_799

# What contestants write: generate, run both, compare. Each core runs one, on files in memory.
LOOP = """
loop() {
  mkdir "$top/$1" && cd "$top/$1" && i=0
  while [ ! -e ../stop ]; do
    eval "$GENERATOR $((i * 64 + $1))" > in
    eval "$SOLUTION" < in > out
    eval "$OTHER" < in > ans
    cmp -s out ans || exit 1
    i=$((i + 1))
  done
  echo $i
}
top=$(mktemp -d -p /dev/shm)
for core in $(seq "$CORES"); do loop "$core" & done
sleep "$SECONDS_TO_RUN"; touch "$top/stop"; wait; rm -r "$top"
"""


def loop_rate(bench: Bench, generator: str, solution: str, other: str) -> float:
    cores = len(os.sched_getaffinity(0))
    settings = [f"GENERATOR={generator}", f"SOLUTION={solution}", f"OTHER={other}", f"CORES={cores}"]
    elapsed = bench.run(["env", *settings, f"SECONDS_TO_RUN={bench.seconds}", "bash", "-c", LOOP])
    counts = (bench.folder / "out").read_text().split()
    if len(counts) != cores:
        raise SystemExit(f"the shell loop found a difference for {solution}")
    return sum(map(int, counts)) / elapsed


def gavel_rate(bench: Bench, *arguments: Union[str, Path]) -> float:
    """Cases for each second of the whole command. As for the loop, compiling is done beforehand."""
    bench.gavel_json("stress", *arguments, "--cases", "1")
    elapsed, result = bench.gavel_json("stress", *arguments, "--time", f"{bench.seconds}s")
    return float(result["cases"] / elapsed)


def compare_rates(job: str, ours: float, theirs: float, target: str) -> None:
    row(job, f"{ours:,.0f} cases/s", f"{theirs:,.0f} cases/s", ours / theirs, target)


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def targets(bench: Bench) -> None:
    generator = quoted(bench.compile("tiny_generator.cpp", "generator"))
    other = quoted(bench.compile("quadratic.cpp", "other"))
    against: list[Union[str, Path]] = ["--against", PROGRAMS / "quadratic.cpp"]

    loop = loop_rate(bench, generator, quoted(bench.compile("linear.cpp", "solution")), other)
    ours = gavel_rate(bench, PROGRAMS / "linear.cpp", *against, "--input", TINY)
    compare_rates("stress, C++, tiny cases, `--input`", ours, loop, "100×")
    ours = gavel_rate(bench, PROGRAMS / "linear.cpp", *against, "--gen", PROGRAMS / "tiny_generator.cpp")
    compare_rates("the same with a C++ `--gen` program", ours, loop, "50×")
    checker = PROGRAMS / "kattis_checker.cpp"
    ours = gavel_rate(bench, PROGRAMS / "linear.cpp", *against, "--input", TINY, "--checker", checker)
    compare_rates("the same with `--input` and a Kattis checker", ours, loop, "50×")
    compare_rates(
        "stress, interactive (problems/cable)", gavel_rate(bench, ROOT / "problems" / "cable"), loop, "15×"
    )

    # The interpreter itself: a version manager's shim would slow the loop several times over.
    python = subprocess.check_output(
        ["python3", "-c", "import sys; print(sys.executable)"], text=True
    ).strip()
    bench.run(["javac", "-d", ".", PROGRAMS / "Linear.java"])
    script = quoted(PROGRAMS / "linear.py")
    for name, source, command, target in [
        ("Python", "linear.py", f"{shlex.quote(python)} {script}", "10×"),
        ("PyPy", "linear.py", f"pypy3 {script}", "50×"),
        ("Java", "Linear.java", f"java -cp {quoted(bench.folder)} Linear", "30×"),
        ("JavaScript", "linear.js", f"node {quoted(PROGRAMS / 'linear.js')}", "30×"),
    ]:
        theirs = loop_rate(bench, generator, command, other)
        ours = gavel_rate(bench, PROGRAMS / source, *against, "--input", TINY, "--language", name.lower())
        compare_rates(f"stress, {name}", ours, theirs, target)

    needle = [PROGRAMS / "needle.cpp", *against, "--input", "int n 1..7; int a[n] 1..7", "--seed", "1"]
    bench.gavel_json("stress", *needle, "--cases", "1")
    elapsed, result = bench.gavel_json("stress", *needle, "--time", "5min", status=1)
    job = f"a fault on one input among {NEEDLE_INPUTS:,} (found after {result['cases']:,} cases)"
    row(
        job,
        duration(elapsed),
        f"{NEEDLE_INPUTS / loop / 60:.0f} min at its rate",
        NEEDLE_INPUTS / loop / elapsed,
        "30 s",
    )


KINDS = {
    "strings": "int n 1..12; string s[n] a-c",
    "trees": "int n 2..9; tree t[n]",
    "graphs": "int n 2..6, m n-1..n*(n-1)/2; graph g[n, m] simple connected",
    "64-bit values in several cases": "int t 1..3; repeat t { int n 1..4; int a[n] -10^18..10^18 }",
}


def other_inputs(bench: Bench) -> None:
    """The loop keeps its one generator: its time goes into starting processes, whatever they read."""
    generator = quoted(bench.compile("tiny_generator.cpp", "generator"))
    digest = PROGRAMS / "digest.cpp"
    built = quoted(bench.compile(digest, "digest"))
    loop = loop_rate(bench, generator, built, built)
    for name, description in KINDS.items():
        compare_rates(
            f"stress, {name}",
            gavel_rate(bench, digest, "--against", digest, "--input", description),
            loop,
            "",
        )
    ours = gavel_rate(
        bench, digest, "--against", digest, "--input", TINY, "--checker", PROGRAMS / "header_checker.cpp"
    )
    compare_rates("stress with a custom checker", ours, loop, "")

    bench.write("large.cpp", digest.read_text().replace("CELLS 1000", "CELLS 50000000"))
    built = quoted(bench.compile(bench.folder / "large.cpp", "large"))
    ours = gavel_rate(bench, "large.cpp", "--against", "large.cpp", "--input", "int n 1..8; int a[n] 0..10^9")
    compare_rates(
        "stress, scattered writes to a 200 MB static array",
        ours,
        loop_rate(bench, generator, built, built),
        "",
    )
    full = "int n 1..10^6; int a[n] 0..10^9"
    ours = gavel_rate(
        bench, PROGRAMS / "linear.cpp", "--against", PROGRAMS / "quadratic.cpp", "--input", full
    )
    compare_rates("stress at full bounds against a quadratic solver", ours, loop, "")
