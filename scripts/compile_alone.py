#!/usr/bin/env python3
"""Checks that each source file and each header compiles on its own.

The build compiles files in batches, where one file can use what another has included. To save time, a few
headers that many files include are precompiled. A file is given one of those only if it includes it anyway.
"""

import functools
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("checkers", "generators", "judge", "tests", "bench")
BUILD = ROOT / "build-alone"
PARSE = [
    "clang++",
    "-std=c++20",
    f"-I{ROOT}",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wno-missing-field-initializers",
]
# The larger ones come first.
PRECOMPILED = (
    "tests/support/workspace.hpp",
    "judge/grading/prepared_problem.hpp",
    "judge/problem/problem.hpp",
    "judge/toolchain/program.hpp",
    "judge/run/request.hpp",
    "judge/system/blob.hpp",
    "judge/system/units.hpp",
    "generators/input/language/grammar.hpp",
    "checkers/diagnostic.hpp",
)


def source_flags() -> dict[Path, list[str]]:
    """The macros and the include folders that the build gives each source file."""
    subprocess.run(["cmake", "--preset", "alone", "--log-level=WARNING"], cwd=ROOT, check=True)
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        wanted = [word for word in words if word.startswith(("-D", "-I", "-isystem"))]
        flags[Path(entry["file"])] = [word for word in wanted if not word.startswith("-DGTEST_")]
    return flags


@functools.cache
def includes(file: Path) -> list[Path]:
    """The project's headers that a file includes itself."""
    headers = [ROOT / name for name in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE)]
    return [header for header in headers if header.exists()]


@functools.cache
def all_includes(file: Path) -> frozenset[Path]:
    return frozenset(includes(file)).union(*map(all_includes, includes(file)))


def precompiled(header: str) -> str:
    return str(BUILD / (header.replace("/", "-") + ".pch"))


def check_command(file: Path, flags: list[str]) -> list[str]:
    given = [header for header in PRECOMPILED if ROOT / header in all_includes(file)][:1]
    start = ["-include-pch", precompiled(given[0])] if given else []
    kind = "c++-header" if file.suffix == ".hpp" else "c++"
    return [*PARSE, *flags, *start, "-fsyntax-only", "-x", kind, str(file)]


def files_to_check() -> dict[Path, list[str]]:
    """Each file with its flags. A header is left out if its source file's check is one of it too."""
    files = source_flags()
    for folder in FOLDERS:
        for header in sorted((ROOT / folder).rglob("*.hpp")):
            source = header.with_suffix(".cpp")
            if (
                source not in files
                or includes(source)[:1] != [header]
                or check_command(source, [])[:-2] != check_command(header, [])[:-2]
            ):
                files[header] = next(
                    (flags for file, flags in files.items() if file.parent == header.parent), []
                )
    return files


def compiles(command: list[str]) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stderr, end="", file=sys.stderr)
    return result.returncode == 0


def main() -> int:
    commands = [check_command(file, flags) for file, flags in files_to_check().items()]
    precompile = [*PARSE, "-fpch-instantiate-templates", "-x", "c++-header"]
    headers = [[*precompile, str(ROOT / header), "-o", precompiled(header)] for header in PRECOMPILED]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if not all(list(pool.map(compiles, headers))):
            return 1
        failures = list(pool.map(compiles, commands)).count(False)
    print(f"{len(commands) - failures} of {len(commands)} files compile on their own.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
