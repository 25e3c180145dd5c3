"""Each command at its usual size, and at ten times that."""

import shutil
from collections.abc import Callable

from measure import Bench, duration, row

SUM = """#include <stdio.h>
int main(void) {
  long long sum = 0, x;
  scanf("%*d");
  while (scanf("%lld", &x) == 1) sum += x;
  printf("%lld\\n", RESULT);
}
"""
# The arguments of each job, and the status that it must end with.
Jobs = dict[str, tuple[list[str], int]]


def problem(bench: Bench, values: int, tests: int) -> Jobs:
    bench.write("p/right.c", SUM.replace("RESULT", "sum"))
    bench.write("p/wrong.c", SUM.replace("RESULT", "(long long)(int)sum"))
    bench.write(
        "p/gavel.yaml",
        f"time_limit: 5s\ninput: int n 1..{values}; int a[n] 0..10^9\nreference: right.c\n"
        f"solutions: {{wrong.c: WA}}\ntests: {{t: {{random: {{n: max}}, count: {tests}}}}}\n",
    )
    return {
        "verify": (["verify", "p"], 0),
        "verify, unchanged": (["verify", "p"], 0),
        "judge": (["judge", "p", "p/right.c"], 0),
        "gen": (["gen", "p", "--out", "p/out"], 0),
        "convert": (["convert", "p", "--to", "kattis", "--out", "p/kattis"], 0),
    }


def many_values(bench: Bench, factor: int) -> Jobs:
    test = "p/out/t.in"
    return problem(bench, 10**6 * factor, 1) | {
        "validate": (["validate", "p", test], 0),
        "check": (["check", "p", test, test, test], 0),
        "stress, shrinking the test": (["stress", "p", "p/wrong.c", "--from", test], 1),
    }


def many_tests(bench: Bench, factor: int) -> Jobs:
    return problem(bench, 100, 1000 * factor) | {
        "judge with a report": (["judge", "p", "p/wrong.c", "--all", "--report", "p/report.html"], 1),
        "mutate": (["mutate", "p", "--seed", "1", "--time", "100ms"], 0),
    }


def many_submissions(bench: Bench, factor: int) -> Jobs:
    """They are copies of one program, so that compiling does not hide the rest."""
    problem(bench, 100, 3)
    for number in range(1000 * factor):
        bench.write(f"p/class/{number}/main.c", SUM.replace("RESULT", "sum"))
    judge = ["judge", "p", "p/class", "--csv", "p/marks.csv", "--report", "p/report.html"]
    return {"judge with reports": (judge, 0), "judge --resume": ([*judge, "--resume"], 0)}


SIZES: dict[str, Callable[[Bench, int], Jobs]] = {
    "10⁶ values": many_values,
    "1,000 tests": many_tests,
    "1,000 submissions": many_submissions,
}


def tenfold(bench: Bench) -> None:
    for size, prepare in SIZES.items():
        times: dict[str, list[float]] = {}
        for factor in (1, 10):
            # A cache of its own, so that the smaller run spares the larger nothing.
            apart = Bench(bench.folder / "scale", bench.gavel, bench.peers, bench.seconds)
            for job, (arguments, status) in prepare(apart, factor).items():
                times.setdefault(job, []).append(apart.run([bench.gavel, *arguments], status))
            shutil.rmtree(apart.folder)
        for job, (usual, large) in times.items():
            row(
                f"{job}: {size}; ten times that",
                f"{duration(usual)}; {duration(large)}",
                "",
                large / usual,
                "10×",
            )
