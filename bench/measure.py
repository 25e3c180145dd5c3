"""Timing whole commands in a scratch folder, and printing the figures side by side."""

import json
import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Union

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "bench" / "programs"
Command = Sequence[Union[str, Path]]


@dataclass
class Bench:
    """The scratch folder, the gavel to measure and the peers' commands."""

    folder: Path
    gavel: Path
    peers: dict[str, str]
    seconds: float

    def run(self, command: Command, status: int = 0, stdin: str = os.devnull, stdout: str = "out") -> float:
        """Runs a command that must end with `status`, and returns its wall time."""
        environment = {**os.environ, "GAVEL_CACHE": str(self.folder / "cache")}
        with open(self.folder / stdin, "rb") as source, open(self.folder / stdout, "wb") as sink:
            start = time.perf_counter()
            done = subprocess.run(
                command, cwd=self.folder, env=environment, stdin=source, stdout=sink, stderr=subprocess.PIPE
            )
            elapsed = time.perf_counter() - start
        if done.returncode != status:
            raise SystemExit(f"{shlex.join(map(str, command))}: status {done.returncode}\n{done.stderr!r}")
        return elapsed

    def gavel_json(self, *arguments: Union[str, Path], status: int = 0) -> tuple[float, Any]:
        elapsed = self.run([self.gavel, *arguments, "--json"], status)
        return elapsed, json.loads((self.folder / "out").read_text())

    def compile(self, source: Union[str, Path], name: str, *flags: str) -> Path:
        compiler = "gcc" if str(source).endswith(".c") else "g++"
        self.run([compiler, "-O2", "-w", *flags, PROGRAMS / source, "-o", name])
        return self.folder / name

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def peer(self, name: str, *arguments: str, stdin: str = os.devnull) -> Optional[Callable[[], float]]:
        """A timer for a peer's command, if one was given."""
        if name not in self.peers:
            return None
        return lambda: self.run([*shlex.split(self.peers[name]), *arguments], stdin=stdin)


def row(job: str, ours: str, theirs: str = "", ratio: Optional[float] = None, target: str = "") -> None:
    print(
        f"| {job} | {ours} | {theirs} | {'' if ratio is None else f'{ratio:.3g}×'} | {target} |", flush=True
    )


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def compare_times(
    job: str, ours: Callable[[], float], theirs: Optional[Callable[[], float]], target: str, rounds: int = 15
) -> None:
    """Takes turns, so that a change of load falls on both sides, and prints the medians."""
    pairs = [(ours(), theirs() if theirs else 0.0) for _ in range(rounds)]
    our_time, their_time = (statistics.median(side) for side in zip(*pairs))
    if theirs:
        row(job, duration(our_time), duration(their_time), their_time / our_time, target)
    else:
        row(job, duration(our_time), "not measured" if target else "", None, target)
