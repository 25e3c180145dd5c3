#!/usr/bin/env python3
"""Measures `gavel infer` on Codeforces' and AtCoder's statements, and prints each miss.

--written names a folder that holds, at any depth, problems as strength.py takes them, each named like 286C or
p03001. Their descriptions stand for the statements. They are the held-out part; the tuning part is the other
problems whose number leaves 1 when divided by 3. The measures are:

  tests       the description takes all of the contest's tests that the written one takes. AtCoder's
              are not public, so there it must take every input that is made from the written description
  strict      the written description, and any validator, takes every input that is made from the inferred one
  layout      from the samples alone, it passes `tests` once its bounds, alphabets and rules are taken away
  stress      `stress --statement` exposes a problem's first wrong program, on an input that the written
              description takes
  bare        the same with no statement

It needs the target compare_descriptions to be built beside gavel.
"""

import argparse
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, Optional, Union

from inference_problems import Problem, atcoder_problems, codeforces_problems
from measure import ROOT

MEASURES = ["tests", "strict", "layout", "stress", "bare"]
ANY_NUMBER = "-10^37..10^37"
ANY_LETTER = r'a-zA-Z0-9 "!\"#$%&' + "'" + r'()*+,./:;<=>?@[\\]^_`{|}~-"'


def layout_of(description: str) -> str:
    """An inferred description with nothing left but its lines, counts and types."""
    text = re.sub(r"(?m)(^|  )# (guess|not expressed):.*", "", description)
    text = re.sub(
        r'joined (?:"." )?\{(?:[^{}]|\{[^{}]*\})*\}', lambda form: f"string j{form.start()}[1] x", text
    )
    text = re.sub(r'"(?:[^"\\]|\\.)*"', lambda quoted: "SPACES" if " " in quoted[0] else "SIGNS", text)
    text = re.sub(r"(?m)^ *require .*\n|, require [^,}\n]*", "", text)
    text = re.sub(r"(?:min|max)\((?:[^()]|\([^()]*\))*\)", "0", text)
    text = re.sub(r"tree \w+\[(\w+)\][\w ]*(.*)", r"repeat \1-1 { int u_, v_ 1..1\2 }", text)
    text = re.sub(r"graph \w+\[\w+, ([^]]+)\][\w ]*(.*)", r"repeat \1 { int u_, v_ 1..1\2 }", text)
    text = re.sub(r"perm (\w+\[[^]]*\])( from 0)?", r"int \1 1..1", text)
    text = re.sub(r" (distinct|sorted|increasing|symmetric|diagonal 0)\b", "", text)
    text = re.sub(
        r"decimals [\d.]+", "decimals 0..18", re.sub(r"(?<= )[^ \[]+\.\.[^ ,\]\n]+", ANY_NUMBER, text)
    )
    text = re.sub(r"\S+ decimals \S+?(?=[, \n])", "-10^18..10^18 decimals 0..18", text)
    text = re.sub(r"word (\w+) [^ ,\n]+", r"string \1[1..1] x", text)
    text = re.sub(r"(?:char |(?<=, ))(\w+) (?=[A-Za-z\d][\w -]*(?:[,}\n]| \}))", r"string \1[1..1] ", text)
    text = re.sub(r"grid (\w+)\[([^,]+), ([^]]+)\] (.*)", r"repeat \2 { string \1[\3] \4 }", text)

    def any_string(string: re.Match[str]) -> str:
        alphabet = ANY_LETTER + (' " "' if "SPACES" in string[2] else "")
        return f"{string[1]}[1..10^7] {alphabet}"

    return re.sub(
        r"(string \w+|(?<=, )\w+(?=\[[^]]*\] [A-Za-z0][\w -]*[,}\n]))\[[^]]*\] ([\w -]*\w)", any_string, text
    )


class Trial:
    """One problem, in a folder that holds its samples and nothing else."""

    def __init__(self, options: argparse.Namespace, problem: Problem, folder: Path) -> None:
        self.options = options
        self.problem = problem
        self.folder = folder / "problem"
        self.tests = folder / "tests"
        self.folder.mkdir()
        self.tests.mkdir()
        for number, sample in enumerate(problem.samples, 1):
            (self.folder / f"{number}.in").write_text(sample)
        for number, test in enumerate(problem.tests()):
            (self.tests / str(number)).write_text(test)
        self.seconds: Optional[float] = None
        self.inferred: dict[bool, Any] = {}
        self.shown = ""
        self.doubtful = False  # Whether the last finding said that its input may well be invalid.

    def gavel(self, *arguments: Union[str, Path]) -> Any:
        done = subprocess.run(
            [self.options.gavel, *arguments, "--json"], cwd=self.folder, capture_output=True
        )
        return json.loads(done.stdout) if done.stdout else {"error": f"status {done.returncode}"}

    def infer(self, with_statement: bool) -> Any:
        if with_statement not in self.inferred:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            statement: list[Union[str, Path]] = ["--statement", self.problem.statement]
            self.inferred[with_statement] = self.gavel("infer", *(statement if with_statement else []))
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            if with_statement:
                self.seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return self.inferred[with_statement]

    def difference(self, first: str, second: str, *folder: Path) -> str:
        """Why the second description refuses an input of the first, if it does."""
        command = [self.options.gavel.with_name("compare_descriptions"), first, second, *folder]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stdout.strip() or ("" if done.returncode == 0 else f"status {done.returncode}")

    def refusals(self, description: str, files: list[Path]) -> list[Any]:
        report = self.gavel("validate", "--input", description, *files)
        if "error" in report:
            return [{"path": str(file), "message": report["error"]} for file in files]
        # An empty last line, as of an empty array, was dropped with the other blanks.
        ending = "found the end of the file"
        for file in report["files"]:
            if not file["valid"] and file["message"] == f"expected an empty line, {ending}":
                file["valid"] = True
        return [file for file in report["files"] if not file["valid"]]

    def forbidden(self, files: list[Path]) -> str:
        """Why the written description, or the validator beside it, refuses one of the files, if it does."""
        assert self.problem.written is not None
        report = self.gavel("validate", self.problem.written, *files)
        return next((str(file["message"]) for file in report["files"] if not file["valid"]), "")

    def forbidden_input(self, description: str) -> str:
        made = self.tests.with_name("made")
        made.mkdir()
        difference = self.difference(description, self.problem.description(), made)
        files = sorted(made.iterdir())[::8]
        return self.forbidden(files) if files and not difference else difference

    def refused_test(self, description: str) -> Optional[str]:
        files = sorted(self.tests.iterdir())
        if not files:
            return self.difference(self.problem.description(), description) if self.problem.written else None
        refusals = self.refusals(description, files)
        if refusals and self.problem.written:
            # A few of the tests are damaged, or break the statement.
            broken = {file["path"] for file in self.refusals(self.problem.description(), files)}
            refusals = [file for file in refusals if file["path"] not in broken]
        return (
            f"{refusals[0]['message']} in {Path(refusals[0]['path']).read_text()[:60]!r}" if refusals else ""
        )

    def stress(self, with_statement: bool) -> Optional[str]:
        written = self.problem.written
        wrong = sorted(written.glob("wrong/*")) if written else []
        if written is None or not wrong:
            return None
        settings = dict(
            re.findall(r"(?m)^(reference|checker|standard): *(.*)", (written / "gavel.yaml").read_text())
        )
        command: list[Union[str, Path]] = ["stress", wrong[0], "--against", written / settings["reference"]]
        command += ["--time", self.options.stress_time, "--seed", "1", "--jobs", "1"]
        if checker := settings.get("checker", "").strip("\"'"):
            command += ["--checker", written / checker if (written / checker).exists() else checker]
        if with_statement:
            command += ["--statement", self.problem.statement]
        report = self.gavel(*command)
        if not report.get("finding"):
            return str(report.get("error", "no finding"))
        fault = self.forbidden([self.folder / report["finding"]["file"]])
        shutil.rmtree(self.folder / "gavel-findings")
        self.doubtful = bool(report.get("doubtful"))
        return f"invalid: {fault}" if fault else ""

    def miss(self, measure: str) -> Optional[str]:
        """Why the problem fails the measure. It is empty if it passes, and None if that cannot be told."""
        if measure in ("stress", "bare"):
            return self.stress(measure == "stress")
        if not self.problem.written and (measure == "strict" or not any(self.tests.iterdir())):
            return None
        report = self.infer(measure != "layout")
        self.shown = report.get("input", "")
        if "error" in report:
            return str(report["error"])
        if measure == "strict":
            return self.forbidden_input(report["input"])
        return self.refused_test(layout_of(report["input"]) if measure == "layout" else report["input"])


def measure_site(options: argparse.Namespace, site: str, problems: list[Problem]) -> list[str]:
    counts: Counter[tuple[str, str]] = Counter()
    seconds = []
    for problem in problems:
        with tempfile.TemporaryDirectory() as scratch:
            trial = Trial(options, problem, Path(scratch))
            for measure in options.measure or MEASURES[:3]:
                miss = trial.miss(measure)
                if miss is None:
                    continue
                counts[measure, "all"] += 1
                kind = "passed" if not miss else "invalid" if miss.startswith("invalid:") else "missed"
                counts[measure, kind] += 1
                if measure in ("stress", "bare") and trial.doubtful:
                    counts[measure, f"doubtful {kind}"] += 1
                if miss and not options.totals_only:
                    print(f"{measure}: {problem.name}: {miss}\n{trial.shown}", flush=True)
            if options.progress:
                print(site, dict(counts), file=sys.stderr, flush=True)
            if trial.seconds is not None:
                seconds.append(trial.seconds)
    rows = []
    for measure in MEASURES:
        passed, invalid, count = (counts[measure, kind] for kind in ("passed", "invalid", "all"))
        if count > 0:
            rows.append(f"| {site} | {measure} | {passed} of {count}, {passed / count:.1%} |")
        if measure in ("stress", "bare") and passed + invalid > 0:
            share = f"{invalid} of {passed + invalid}, {invalid / (passed + invalid):.1%}"
            rows.append(f"| {site} | {measure}: invalid findings | {share} |")
            unmarked = invalid - counts[measure, "doubtful invalid"]
            sure = unmarked + passed - counts[measure, "doubtful passed"]
            rows.append(
                f"| {site} | {measure}: the same, of those not marked doubtful | {unmarked} of {sure} |"
            )
    if seconds:
        rows.append(
            f"| {site} | CPU time: median; most | {statistics.median(seconds):.3f} s; {max(seconds):.3f} s |"
        )
    return rows


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--gavel", type=Path, default=ROOT / "build" / "bin" / "gavel")
    parser.add_argument("--codeforces", type=Path, nargs=2, metavar=("STATEMENTS", "CODEFLAWS"))
    parser.add_argument(
        "--atcoder", type=Path, metavar="PAGES", help="Project CodeNet's problem_descriptions"
    )
    parser.add_argument("--written", type=Path, action="append", default=[], metavar="FOLDER")
    parser.add_argument("--part", choices=["held", "tuning"], default="held")
    parser.add_argument("--measure", action="append", choices=MEASURES, help="by default, the first three")
    parser.add_argument("--only", default="", metavar="REGEX", help="the problems whose name has a match")
    parser.add_argument("--stress-time", default="10s", metavar="TIME")
    parser.add_argument("--cache", type=Path, help="the cache that all commands share; by default, Gavel's")
    parser.add_argument("--totals-only", action="store_true", help="name no problem, as for a held-out part")
    parser.add_argument("--progress", action="store_true", help="print the counts after each problem")
    options = parser.parse_args()
    options.gavel = options.gavel.resolve()
    return options


def main() -> None:
    options = parse_options()
    if options.cache:
        os.environ["GAVEL_CACHE"] = str(options.cache.resolve())
    written = {
        file.parent.name: file.parent.resolve() for top in options.written for file in top.rglob("gavel.yaml")
    }
    sites = {}
    if options.codeforces:
        sites["Codeforces"] = codeforces_problems(*(path.resolve() for path in options.codeforces))
    if options.atcoder:
        sites["AtCoder"] = atcoder_problems(options.atcoder.resolve())
    rows = []
    for site, everything in sites.items():
        problems = []
        for problem in everything:
            problem.written = written.get(problem.name)
            part = "held" if problem.written else "tuning" if problem.number % 3 == 1 else ""
            if part == options.part and problem.samples and re.search(options.only, problem.name):
                problems.append(problem)
        rows += measure_site(options, site, problems)
    if not rows:
        raise SystemExit("No problem was found to measure on.")
    print("\n| Site | Measure | Result |\n|---|---|---|\n" + "\n".join(rows))


if __name__ == "__main__":
    main()
