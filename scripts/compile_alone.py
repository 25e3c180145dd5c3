#!/usr/bin/env python3
"""Checks that each source file and each header compiles on its own.

The build compiles files in batches, where one file can use what another has included.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("checkers", "generators", "judge", "tests", "bench")


def source_commands() -> dict[Path, list[str]]:
    """The build's own command for each source file, changed so that it only parses."""
    subprocess.run(["cmake", "--preset", "alone", "--log-level=WARNING"], cwd=ROOT, check=True)
    commands = {}
    for entry in json.loads((ROOT / "build-alone/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        commands[Path(entry["file"])] = [*words[: words.index("-o")], "-fsyntax-only", entry["file"]]
    return commands


def first_include(source: Path) -> str:
    return next((line for line in source.read_text().splitlines() if line.startswith("#include")), "")


def header_commands(sources: list[Path]) -> dict[Path, list[str]]:
    """A command for each header, but for those that a source file includes first and so has checked."""
    checked = {first_include(source) for source in sources}
    return {
        header: ["clang++", "-std=c++20", f"-I{ROOT}", "-fsyntax-only", "-x", "c++-header", str(header)]
        for folder in FOLDERS
        for header in sorted((ROOT / folder).rglob("*.hpp"))
        if f'#include "{header.relative_to(ROOT)}"' not in checked
    }


def compiles(command: list[str]) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stderr, end="", file=sys.stderr)
    return result.returncode == 0


def main() -> int:
    commands = source_commands()
    commands |= header_commands(list(commands))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(compiles, commands.values())).count(False)
    print(f"{len(commands) - failures} of {len(commands)} files compile on their own.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
