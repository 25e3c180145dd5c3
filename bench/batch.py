#!/usr/bin/env python3
"""Judges a class of tiny C programs on this machine and on a farm, and prints a table.

rates   the local rate, core usage and memory, and a farm of three workers on the same cores
chaos   the same verdicts, while workers are killed and paused and the database is restarted
queue   jobs a second through the farm's queue, with no judging
page    how long Chromium takes to open the report of 1,000 submissions on 100 tests
"""

import argparse
import json
import os
import random
import re
import resource
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from measure import ROOT, Bench, duration, row
from trial_farm import TrialFarm

SOLUTION = """#include <stdio.h>
int main(void) {
  long long sum = 0, x; int n, student = %d;
  scanf("%%d", &n);
  while (scanf("%%lld", &x) == 1) sum += x;
  %s
  printf("%%lld\\n", sum);
  return student < 0;
}
"""
# What goes into the solution, and the verdict that it must get.
KINDS = [("", "AC")] * 6 + [
    ("sum = (int)sum;", "WA"),
    ("sum += n > 500;", "WA"),
    ("if (n > 500) return 3;", "RE"),
    ("does not compile", "CE"),
]


def write_tests(bench: Bench, folder: str, count: int) -> None:
    numbers = random.Random(1)
    for test in range(count):
        values = [numbers.randint(0, 10**9) for _ in range(1 + 1000 * test // count)]
        bench.write(f"{folder}/{test:03}.in", f"{len(values)}\n{' '.join(map(str, values))}\n")
        bench.write(f"{folder}/{test:03}.ans", f"{sum(values)}\n")


def write_class(bench: Bench, size: int) -> None:
    write_tests(bench, "sum", 20)
    for student in range(size):
        bench.write(f"class/{student:05}.c", SOLUTION % (student, KINDS[student % len(KINDS)][0]))


def checked_verdicts(bench: Bench, size: int) -> list[Any]:
    """Each submission's verdicts, from the last command. They must be those that it was written to get."""
    rows = json.loads((bench.folder / "out").read_text())["submissions"]
    if [one["verdict"] for one in rows] != [KINDS[student % len(KINDS)][1] for student in range(size)]:
        raise SystemExit("a verdict is wrong, missing or there twice")
    return [(one["path"], one["score"], [test["verdict"] for test in one["tests"]]) for one in rows]


def start_judging(bench: Bench, *options: str) -> "subprocess.Popen[bytes]":
    with open(bench.folder / "out", "wb") as out, open(bench.folder / "err", "wb") as err:
        return subprocess.Popen(
            [bench.gavel, "judge", "sum", "class", "--json", *options],
            cwd=bench.folder,
            env={**os.environ, "GAVEL_CACHE": str(bench.folder / "cache")},
            stdout=out,
            stderr=err,
        )


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def judge_here(bench: Bench, job: str) -> tuple[float, float]:
    """Returns the wall time and the CPU time."""
    cpu, start, peak_kib = children_cpu(), time.perf_counter(), 0
    judging = start_judging(bench, "--report", "report.html", "--csv", "marks.csv")
    while judging.poll() is None:
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{judging.pid}/status").read_text())
        peak_kib = int(peak[1]) if peak else peak_kib
        time.sleep(0.01)
    elapsed = time.perf_counter() - start
    cpu = children_cpu() - cpu
    busy = cpu / elapsed / len(os.sched_getaffinity(0))
    row(f"{job}: cores busy", f"{busy:.0%}", target="90% or more")
    row(f"{job}: Gavel's own memory", f"{peak_kib / 1024:.0f} MiB", target="under 200 MiB")
    return elapsed, cpu


def rates(bench: Bench, size: int) -> None:
    with TrialFarm(bench, "rates") as farm:
        # The workers share a cache, as they would on one machine, and it starts as empty as the local one.
        for name in "abc":
            farm.start_worker(name, "cache", "--jobs", "1")
        for job in ("first judging", "judging again"):
            local, local_cpu = judge_here(bench, job)
            expected = checked_verdicts(bench, size)
            before = farm.cpu() + children_cpu()
            farmed = bench.gavel_json("judge", "sum", "class", "--farm", farm.url, status=1)[0]
            cpu = children_cpu() + farm.cpu() - before
            if checked_verdicts(bench, size) != expected:
                raise SystemExit("the farm's verdicts differ")
            row(f"{job}: farm against local", duration(farmed), duration(local), local / farmed, "0.8×")
            row(f"{job}: the same in CPU time", duration(cpu), duration(local_cpu), local_cpu / cpu)


def disturb(farm: TrialFarm, turn: int) -> str:
    name = "abc"[turn % 3]
    what = ("kills", "long pauses", "restarts", "short pauses", "crashes")[turn % 5]
    if what == "kills":
        farm.stop_worker(name)
        farm.start_worker(name, name, "--lease", "2s")
    elif what.endswith("pauses"):
        farm.pause_worker(name, 5 if what == "long pauses" else 1)
    else:
        farm.stop_server(signal.SIGINT if what == "restarts" else signal.SIGQUIT)
        farm.start_server()
    return what


def chaos(bench: Bench, size: int) -> None:
    start_judging(bench, "--resume").wait()
    expected = checked_verdicts(bench, size)
    with TrialFarm(bench, "chaos") as farm:
        for name in "abc":
            farm.start_worker(name, name, "--lease", "2s")
        judging = start_judging(bench, "--farm", farm.url)
        events: list[str] = []
        while judging.poll() is None:
            time.sleep(1.5)
            events.append(disturb(farm, len(events)))
        differ = sum(ours != theirs for ours, theirs in zip(checked_verdicts(bench, size), expected))
        story = ", ".join(f"{events.count(what)} {what}" for what in dict.fromkeys(events))
        row(f"verdicts that differ after {story}", str(differ), target="0")
        row("results recorded", farm.sql("select count(*) from gavel.results"), target=str(size))
        row("late results ignored", str(farm.log().count("too late")))


def queue(bench: Bench, size: int) -> None:
    jobs = 6400
    bench.write(
        "job.sql",
        "select job, its_ticket from gavel.claim('w', '60s', true) \\gset\n"
        f"select gavel.finish(:job, :its_ticket, '{random.Random(1).randbytes(500).hex()}');\n",
    )
    with TrialFarm(bench, "queue") as farm:
        bench.gavel_json("farm", "--farm", farm.url)
        for clients in (1, 8, 64):
            batch = f"gavel.open_batch('{clients}', '', '', '', '{{}}')"
            farm.sql(f"select gavel.enqueue({batch}, array_fill(repeat('x', 200)::bytea, '{{{jobs}}}'))")
            before = farm.cpu()
            elapsed = bench.run(
                ["pgbench", "-nf", "job.sql", f"-c{clients}", f"-t{jobs // clients}", farm.url]
            )
            if farm.sql("select count(*) from gavel.jobs") != "0":
                raise SystemExit("jobs were left in the queue")
            cost = duration((farm.cpu() - before) / jobs)
            row(f"queue, {clients} connections", f"{jobs / elapsed:,.0f} jobs/s, {cost} of server CPU each")


def page(bench: Bench, size: int) -> None:
    write_tests(bench, "hundred", 100)
    # The largest page that there can be: every run is wrong, with long output and standard error.
    noisy = 'for (x = 0; x < 99; ++x) printf("%lld ", sum + x + 1), fprintf(stderr, "%lld\\n", sum * x);'
    for student in range(size):
        bench.write(f"noisy/{student:05}/main.c", SOLUTION % (0, noisy))
    bench.gavel_json("judge", "hundred", "noisy", "--all", "--resume", "--report", "page.html", status=1)
    report = bench.folder / "page.html"
    # It notes when the grid has been laid out, and when the rest of the page has been read.
    probe = """<script>
      const drawn = document.querySelector("td").offsetHeight && performance.now();
      onload = () => document.documentElement.replaceChildren(`times ${drawn} ${performance.now()}`);
    </script>"""
    report.write_text(report.read_text().replace("\n\n</script>", f"\n</script>{probe}", 1))
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync" + (" --no-sandbox" if os.geteuid() == 0 else "")
    profile = f"--user-data-dir={bench.folder / 'browser'}"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND"
    bench.run(["chromium", *flags.split(), profile, offline, "--dump-dom", report.as_uri()])
    times = re.findall(r"times ([\d.]+) ([\d.]+)", (bench.folder / "out").read_text())[0]
    for what, milliseconds in zip(("grid laid out", "all of it read"), times):
        job = f"report of {report.stat().st_size >> 20} MiB: {what}"
        row(job, duration(float(milliseconds) / 1000), target="under 2 s")


PARTS = {"rates": rates, "chaos": chaos, "queue": queue, "page": page}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--submissions", type=int, default=1000)
    parser.add_argument("--gavel", type=Path, default=ROOT / "build" / "bin" / "gavel")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.gavel.resolve(), {}, 0)
        write_class(bench, options.submissions)
        print(f"| Job (load {os.getloadavg()[0]:.1f} at the start) | Measured | Against | Ratio | Target |")
        print("|---|---|---|---|---|")
        for part in options.only or PARTS:
            PARTS[part](bench, options.submissions)


if __name__ == "__main__":
    main()
