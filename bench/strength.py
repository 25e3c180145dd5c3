#!/usr/bin/env python3
"""Measures how many real wrong programs Gavel's tests and searches expose, and prints each miss.

A problem is a folder with a gavel.yaml that has `input` and `reference`, wrong programs in wrong/, and in
ub/ programs whose undefined behaviour changes no output. Each FOLDER is a problem, or holds problems, and
gets its own totals. Everything runs on copies. The parts are:

  harden      makes tests with no wrong program in sight, and judges those of wrong/ on them
  stress      runs a stress test on each program of wrong/
  undefined   runs one on each program of ub/, which must end in a finding or a report

Every test and finding is then validated and run afresh. The exit status is 1 if one of them does not hold,
or if a command fails; a miss is only counted.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Optional, Union

from measure import ROOT

PROGRAM_FOLDERS = {"harden": "wrong", "stress": "wrong", "undefined": "ub"}
REJECTIONS = {"WA", "RE", "TLE", "MLE", "OLE"}
FLAKY_TRIES = 20


class CommandFailed(Exception):
    """Gavel ended in an error, or not in time."""


class NotBorneOut(Exception):
    """A test or a finding is invalid, or a fresh run disagrees with it."""


@dataclass
class Result:
    """What became of one program in one part: `caught`, `missed`, `unsound` or `error`."""

    outcome: str
    detail: str


def gavel(options: argparse.Namespace, folder: Path, *arguments: Union[str, Path]) -> Any:
    """Runs a command of Gavel in `folder`, and returns its JSON."""
    command = [options.gavel, *arguments, "--json"]
    if options.jobs and arguments[0] != "validate":
        command += ["--jobs", options.jobs]
    if arguments[0] in ("harden", "stress"):
        command += ["--seed", options.seed]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=options.timeout)
        report = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise CommandFailed(f"{arguments[0]} did not end in {options.timeout} s") from None
    except ValueError:
        raise CommandFailed(f"{arguments[0]}: status {done.returncode}, {done.stderr[-300:]!r}") from None
    if "error" in report or (done.returncode not in (0, 1) and not report.get("finding")):
        cause = report.get("error") or report.get("errors") or report.get("undefined_in_reference")
        raise CommandFailed(f"{arguments[0]}: status {done.returncode}, {cause}")
    return report


def require_valid(options: argparse.Namespace, copy: Path, inputs: list[Path]) -> None:
    for file in gavel(options, copy, "validate", ".", *inputs)["files"]:
        if not file["valid"]:
            raise NotBorneOut(f"{Path(file['path']).name} is invalid: {file['message']}")


def harden(options: argparse.Namespace, copy: Path, programs: list[Path]) -> list[Result]:
    gavel(options, copy, "harden", ".", "--time", options.harden_time, "--most", str(options.most), "--save")
    made = copy.parent / "made"
    tests = gavel(options, copy, "gen", ".", "--out", made)
    if not tests["ok"]:
        raise NotBorneOut(f"the saved tests cannot be made: {tests['errors']}")
    count = len(tests["tests"])
    if not 0 < count <= options.most:
        raise NotBorneOut(f"there are {count} tests")
    require_valid(options, copy, sorted(made.rglob("*.in")))
    results = []
    for submission in gavel(options, copy, "judge", ".", *programs)["submissions"]:
        outcome = "caught" if submission["verdict"] in REJECTIONS else "missed"
        if submission["verdict"] == "CE":
            outcome = "error"
        results.append(Result(outcome, f"{submission['verdict']} on {count} tests"))
    return results


def confirm(options: argparse.Namespace, copy: Path, program: Path, finding: Any) -> None:
    """Checks that a finding's input is valid, and that `judge` rejects the program on it."""
    if finding["side"] != "solution":
        raise CommandFailed(f"the {finding['side']} is blamed: {finding['message']}")
    tests = copy.parent / "found"
    tests.mkdir()
    shutil.copy(copy / finding["file"], tests / "finding.in")
    require_valid(options, copy, [tests / "finding.in"])
    for _ in range(FLAKY_TRIES if finding.get("flaky") else 1):
        fresh = gavel(options, copy, "judge", ".", "--tests", tests, program)["submissions"][0]
        if fresh["verdict"] in REJECTIONS:
            return
    raise NotBorneOut(f"{finding['verdict']} on {finding['input'][:60]!r} is {fresh['verdict']} afresh")


def stress(options: argparse.Namespace, copy: Path, program: Path, undefined_counts: bool) -> Result:
    time = ["--time", options.stress_time] if options.stress_time else []
    report = gavel(options, copy, "stress", ".", program, *time)
    effort = f"after {report['cases']} cases and {report['seconds']:.1f} s"
    if finding := report["finding"]:
        confirm(options, copy, program, finding)
        return Result("caught", f"{finding['verdict']} {effort}")
    if undefined := report.get("undefined"):
        outcome = "caught" if undefined_counts else "missed"
        return Result(outcome, f"undefined behaviour on line {undefined['line']}, no finding {effort}")
    return Result("missed", f"nothing {effort}")


def measure(options: argparse.Namespace, part: str, problem: Path, programs: list[Path]) -> list[Result]:
    """A result for each program, from a copy of the problem that holds none of them."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / problem.name
        shutil.copytree(problem, copy, ignore=shutil.ignore_patterns("wrong", "ub", "original"))
        try:
            if part == "harden":
                results = harden(options, copy, programs)
            else:
                results = [stress(options, copy, programs[0], part == "undefined")]
        except CommandFailed as failure:
            results = [Result("error", str(failure))] * len(programs)
        except NotBorneOut as failure:
            results = [Result("unsound", str(failure))] * len(programs)
        if options.keep and any(result.outcome != "caught" for result in results):
            kept = options.keep / f"{problem.name}-{part}-{programs[0].name}"
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(copy, kept)
        return results


class Journal:
    """Results as JSON Lines. Only those of the same build of Gavel and the same settings are reused."""

    def __init__(self, options: argparse.Namespace) -> None:
        build = hashlib.sha256(options.gavel.read_bytes()).hexdigest()[:16]
        self.path: Optional[Path] = options.results
        self.settings = [build, options.harden_time, options.most, options.stress_time, options.seed]
        self.settings.append(options.jobs)
        self.known: dict[tuple[str, Path], Result] = {}
        if self.path and self.path.exists():
            for line in map(json.loads, self.path.read_text().splitlines()):
                if line["settings"] == self.settings:
                    self.known[line["part"], Path(line["program"])] = Result(line["outcome"], line["detail"])

    def add(self, part: str, program: Path, result: Result) -> None:
        self.known[part, program] = result
        if self.path:
            line = {"part": part, "program": str(program), **asdict(result), "settings": self.settings}
            with self.path.open("a") as file:
                print(json.dumps(line), file=file)


def run_part(options: argparse.Namespace, journal: Journal, part: str, folder: Path) -> Iterator[Result]:
    for description in sorted(folder.rglob("gavel.yaml")):
        problem = description.parent
        if not re.search(options.only, problem.name):
            continue
        programs = sorted((problem / PROGRAM_FOLDERS[part]).glob("*"))
        for batch in [programs] if part == "harden" else [[program] for program in programs]:
            if any((part, program) not in journal.known for program in batch):
                for program, result in zip(batch, measure(options, part, problem, batch)):
                    journal.add(part, program, result)
            for program in batch:
                result = journal.known[part, program]
                if result.outcome != "caught" and not options.totals_only:
                    print(f"{part}: {result.outcome}: {program}: {result.detail}", flush=True)
                yield result


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--gavel", type=Path, default=ROOT / "build" / "bin" / "gavel")
    parser.add_argument("--part", action="append", choices=PROGRAM_FOLDERS, help="run this part alone")
    parser.add_argument("--only", default="", metavar="REGEX", help="the problems whose name has a match")
    parser.add_argument("--harden-time", default="10s", metavar="TIME")
    parser.add_argument("--most", type=int, default=50, help="the most tests that harden may make")
    parser.add_argument("--stress-time", metavar="TIME", help="by default, that of stress itself")
    parser.add_argument("--jobs", metavar="N", help="passed to Gavel")
    parser.add_argument("--seed", default="1", help="passed to Gavel")
    parser.add_argument("--timeout", type=int, default=300, help="the seconds that one command may take")
    parser.add_argument("--cache", type=Path, help="the cache that all commands share; by default, Gavel's")
    parser.add_argument("--results", type=Path, metavar="FILE", help="record results here, and resume")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the copies on which a miss occurred")
    parser.add_argument("--totals-only", action="store_true", help="name no program, as for a held-out set")
    options = parser.parse_args()
    options.gavel = options.gavel.resolve()
    if not options.gavel.is_file():
        parser.error(f"{options.gavel} is not a file")
    return options


def main() -> None:
    options = parse_options()
    if options.cache:
        os.environ["GAVEL_CACHE"] = str(options.cache.resolve())
    journal = Journal(options)
    rows = []
    failures = 0
    for folder in options.folders:
        for part in options.part or PROGRAM_FOLDERS:
            outcomes = [result.outcome for result in run_part(options, journal, part, folder.resolve())]
            if outcomes:
                caught, unsound, errors = map(outcomes.count, ("caught", "unsound", "error"))
                share = f"{caught} of {len(outcomes)}, {caught / len(outcomes):.1%}"
                rows.append(f"| {folder} | {part} | {share} | {unsound} | {errors} |")
                failures += unsound + errors
    if not rows:
        raise SystemExit("No program was found to measure on.")
    print("\n| Problems | Part | Caught | Invalid or not borne out | Errors |\n|---|---|---|---|---|")
    print("\n".join(rows))
    raise SystemExit(1 if failures else 0)


if __name__ == "__main__":
    main()
