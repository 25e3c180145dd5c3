"""Compiling, judging and verifying."""

import itertools
import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable
from functools import partial

from measure import PROGRAMS, ROOT, Bench, Command, compare_times, duration, row

EDITS = itertools.count()


def edited(bench: Bench, source: str, then: Callable[[], float]) -> float:
    """Saves `source` as edited.cpp with a change that no cache has seen, and times what comes next."""
    bench.write("edited.cpp", f"{(PROGRAMS / source).read_text()}int edit = {next(EDITS)};\n")
    return then()


def compiling(bench: Bench) -> None:
    bench.write("one/1.in", "3\n5 1 2\n")
    bench.write("one/1.ans", "4\n")
    by_hand = partial(bench.run, ["sh", "-c", "g++ -O2 edited.cpp -o edited && ./edited < one/1.in"])
    bench.write(
        "generated/gavel.yaml",
        f"reference: {PROGRAMS / 'linear.cpp'}\ntests: {{a: {{run: [../edited.cpp, 1]}}}}\n",
    )
    check = ["check", "--checker", "edited.cpp", "one/1.in", "one/1.ans", "one/1.ans"]
    for job, source, arguments, theirs, target in [
        ("edited C++ source to verdict", "linear.cpp", ["judge", "one", "edited.cpp"], by_hand, "3×"),
        (
            "compile a generator",
            "header_generator.cpp",
            ["gen", "generated", "--out", "tests"],
            bench.peer("compile"),
            "5×",
        ),
        ("compile a checker", "header_checker.cpp", check, bench.peer("compile"), "5×"),
    ]:
        ours = partial(edited, bench, source, partial(bench.run, [bench.gavel, *arguments]))
        ours()
        compare_times(job, ours, theirs, target, rounds=3)


def verifying(bench: Bench) -> None:
    def cold() -> float:
        entries = list((bench.folder / "cache").glob("*/entries/*"))
        headers = [entry for entry in entries if entry.is_dir() and any(entry.rglob("*.gch"))]
        for entry in set(entries) - set(headers):
            if entry.is_dir():
                shutil.rmtree(entry)
            # A precompiled header is found through the record of its sources, which names it.
            elif not any(header.name.encode() in entry.read_bytes() for header in headers):
                entry.unlink()
        return again()

    again = partial(bench.run, [bench.gavel, "verify", ROOT / "bench" / "problem"])
    again()
    job = "build and verify 25 tests with N = 10⁶, cold but for precompiled headers"
    compare_times(job, cold, bench.peer("verify-cold"), "5×", rounds=1)
    compare_times("the same, unchanged", again, bench.peer("verify-again"), "20×", rounds=3)


def sandbox(bench: Bench) -> None:
    count = 3000
    for index in range(count):
        bench.write(f"many/{index}.in", f"2\n{index} 0\n")
        bench.write(f"many/{index}.ans", f"{index}\n")
    bare: Command = [
        bench.compile("exec_loop.c", "loop"),
        str(count),
        bench.compile("linear.cpp", "static", "-static"),
        "many/1.in",
    ]
    judge: Command = [bench.gavel, "judge", "many", PROGRAMS / "linear.cpp", "--jobs", "1"]
    bench.run(judge)
    pairs = [(bench.run(judge) / count, bench.run(bare) / count) for _ in range(5)]
    ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[2]
    row(
        "a whole sandboxed test, beside a bare exec",
        duration(ours),
        duration(theirs),
        ours / theirs,
        "at most 2.5×",
    )


def fairness(bench: Bench) -> None:
    """Work that takes 60% and 140% of the limit on an idle machine is judged while every core is busy."""
    judge: Command = ["judge", "burn", PROGRAMS / "burn.c", "--all"]
    bench.write("burn/1.in", "200\n")
    bench.write("burn/1.ans", "done\n")
    idle_ms = min(bench.gavel_json(*judge)[1]["submissions"][0]["tests"][0]["cpu_ms"] for _ in range(3))
    shutil.rmtree(bench.folder / "burn")
    limit_ms = 300
    for share, index in itertools.product((60, 140), range(100)):
        bench.write(f"burn/{share}-{index}.in", f"{round(200 * limit_ms * share / 100 / idle_ms)}\n")
        bench.write(f"burn/{share}-{index}.ans", "done\n")
    spin = ["bash", "-c", "while ((SECONDS < 400)); do :; done"]
    load = [subprocess.Popen(spin) for _ in os.sched_getaffinity(0)]
    try:
        tests = bench.gavel_json(*judge, "--time-limit", f"{limit_ms}ms", status=1)[1]["submissions"][0][
            "tests"
        ]
    finally:
        for process in load:
            process.kill()
            process.wait()
    right = Counter(test["verdict"] == ("AC" if test["name"].startswith("60") else "TLE") for test in tests)
    row(
        "wrong verdicts at 60% and 140% of the limit, all cores busy",
        f"{right[False]} of {len(tests)}",
        "",
        None,
        "0",
    )
