#!/usr/bin/env python3
"""Times Gavel's whole commands beside their peers, in one run, and prints a table.

The shell loop and g++ are run as they are found. Other peers are commands that you have built:

  generate        prints n = 10^6, and then that many integers in 1..10^9
  validate        validates such an input on its standard input
  check-integers  gets INPUT OUTPUT ANSWER and compares integers (testlib's ncmp)
  check-reals     likewise, with a tolerance of 1e-6 (testlib's rcmp6)
  compile         compiles a small generator on the peer's header
  verify-cold     builds and verifies the peer's copy of bench/problem from nothing
  verify-again    the same, when nothing has changed
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import file_jobs
import judging_jobs
import program_jobs
import scale_jobs
import stress_jobs
from measure import ROOT, Bench

PARTS: dict[str, Callable[[Bench], None]] = {
    "stress": stress_jobs.targets,
    "files": file_jobs.targets,
    "compiling": judging_jobs.compiling,
    "verifying": judging_jobs.verifying,
    "sandbox": judging_jobs.sandbox,
    "python-programs": program_jobs.python_programs,
    "cpp-programs": program_jobs.cpp_programs,
    "job-stream": program_jobs.job_stream,
    "other-inputs": stress_jobs.other_inputs,
    "structures": file_jobs.structures,
    "scale": scale_jobs.tenfold,
    "fairness": judging_jobs.fairness,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone")
    parser.add_argument("--seconds", type=float, default=3, help="how long each stress test runs")
    parser.add_argument("--gavel", type=Path, default=ROOT / "build" / "bin" / "gavel")
    options = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in options.peer)
    print("| Job | Gavel | Peer | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.gavel.resolve(), peers, options.seconds)
        for name in options.only or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
