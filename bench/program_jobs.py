"""Many different programs, judged by Gavel from an empty cache and by a parallel loop with no sandbox."""

import json
import os
import random
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from measure import Bench, compare_times, row

TESTS = 20

# Each program prints the sum of its numbers and how many are distinct. These are its imports and its work.
PYTHON_KINDS = [
    ("", "distinct = len(set(a))"),
    ("", "a.sort()\ndistinct = 1 + sum(x != y for x, y in zip(a, a[1:]))"),
    ("import sys\ninput = sys.stdin.readline\n", "distinct = len(dict.fromkeys(a))"),
    ("import math\nfrom itertools import groupby\n", "distinct = len(list(groupby(sorted(a))))"),
    ("import sys\nfrom collections import Counter\n", "distinct = len(Counter(a))"),
    ("import heapq\nfrom collections import deque\n", "distinct = len(deque(heapq.nsmallest(n, set(a))))"),
]
PYTHON = """{imports}author = {author}
n = int(input())
a = list(map(int, input().split()))
{work}
print(sum(a), distinct)
"""

CPP_KINDS = [
    (["algorithm"], "sort(a.begin(), a.end());\n  size_t distinct = unique(a.begin(), a.end()) - a.begin();"),
    (["set"], "size_t distinct = set<long long>(a.begin(), a.end()).size();"),
    (
        ["map", "algorithm"],
        "map<long long, int> m;\n  for (auto x : a) ++m[x];\n  size_t distinct = m.size();",
    ),
]
CPP = """{includes}using namespace std;
int author = {author};
int main() {{
  int n;
  cin >> n;
  vector<long long> a(n);
  long long sum = 0;
  for (auto& x : a) cin >> x, sum += x;
  {work}
  cout << sum << " " << distinct << endl;
}}
"""


def python_source(author: int) -> str:
    imports, work = PYTHON_KINDS[author % len(PYTHON_KINDS)]
    return PYTHON.format(imports=imports, author=author, work=work)


def cpp_source(author: int) -> str:
    choices = random.Random(author)
    needed, work = CPP_KINDS[author % len(CPP_KINDS)]
    unused = choices.sample(["cmath", "cstdio", "cstring", "queue", "string"], choices.randint(0, 2))
    headers = ["iostream", "vector", *needed, *unused]
    choices.shuffle(headers)
    return CPP.format(includes="".join(f"#include <{name}>\n" for name in headers), author=author, work=work)


def small_tests() -> list[dict[str, str]]:
    numbers = random.Random(1)
    lists = [[numbers.randint(1, 99) for _ in range(1 + 5 * test)] for test in range(TESTS)]
    return [
        {"input": f"{len(a)}\n{' '.join(map(str, a))}\n", "output": f"{sum(a)} {len(set(a))}\n"}
        for a in lists
    ]


def plain_loop(files: list[Path], build: Callable[[Path], list[str]]) -> float:
    tests = small_tests()

    def judge(file: Path) -> bool:
        command = build(file)
        return all(
            subprocess.run(command, input=test["input"], capture_output=True, text=True).stdout.split()
            == test["output"].split()
            for test in tests
        )

    start = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if not all(pool.map(judge, files)):
            raise SystemExit("a program fails in the plain loop")
    return time.perf_counter() - start


def compare_with_loop(
    bench: Bench,
    job: str,
    extension: str,
    sources: list[str],
    build: Callable[[Path], list[str]],
    target: str,
) -> None:
    tests = small_tests()
    for number, test in enumerate(tests):
        bench.write(f"small/{number}.in", test["input"])
        bench.write(f"small/{number}.ans", test["output"])
    names = [f"{extension}/{author:03}.{extension}" for author in range(len(sources))]
    for name, source in zip(names, sources):
        bench.write(name, source)
    jobs = [{"language": extension, "source": source, "tests": tests} for source in sources]
    bench.write("jobs.jsonl", "".join(json.dumps(one) + "\n" for one in jobs))

    def from_empty_cache(arguments: list[str]) -> float:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        # Its status is 0 only if every program is accepted.
        return bench.run([bench.gavel, *arguments])

    loop = partial(plain_loop, [bench.folder / name for name in names], build)
    for arguments in (["judge", "small", extension], ["batch", "jobs.jsonl"]):
        compare_times(f"{arguments[0]}: {job}", partial(from_empty_cache, arguments), loop, target, rounds=1)


def python_programs(bench: Bench) -> None:
    # The loop must not pay for a version manager's script on each run.
    python = subprocess.check_output(
        ["python3", "-c", "import sys; print(sys.executable)"], text=True
    ).strip()
    sources = [python_source(author) for author in range(100)]
    job = f"100 different Python programs on {TESTS} small tests"
    compare_with_loop(bench, job, "py", sources, lambda file: [python, str(file)], "8×")


def cpp_programs(bench: Bench) -> None:
    def build(file: Path) -> list[str]:
        program = str(file.parent.parent / f"program-{file.stem}")
        subprocess.run(["g++", "-O2", file, "-o", program], check=True)
        return [program]

    sources = [cpp_source(author) for author in range(100)]
    compare_with_loop(
        bench, "100 different C++ programs with a few named headers", "cpp", sources, build, "2×"
    )


def job_stream(bench: Bench, count: int = 100_000) -> None:
    """One `gavel batch` judges different programs on a test each, with a small cache."""
    with open(bench.folder / "stream.jsonl", "w") as jobs:
        for number in range(count):
            test = {"input": f"{number}\n", "output": f"{2 * number}\n"}
            job = {"language": "python", "source": f"print(int(input()) + {number})", "tests": [test]}
            print(json.dumps(job), file=jobs)
    cache = bench.folder / "small-cache"
    environment = {**os.environ, "GAVEL_CACHE": str(cache), "GAVEL_CACHE_SIZE": "32MiB"}
    command = [str(bench.gavel), "batch", "stream.jsonl"]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=bench.folder, env=environment, stdout=subprocess.PIPE) as gavel:
        for done, line in enumerate(gavel.stdout or [], 1):
            if json.loads(line)["verdict"] != "AC":
                raise SystemExit(f"a job is not accepted: {line!r}")
            # A pipe holds a few hundred results, so Gavel is still running at the last of these.
            if done in (count * 3 // 10, count * 6 // 10, count * 9 // 10):
                peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{gavel.pid}/status").read_text())[0]
                entries = len(list(cache.glob("*/entries/*")))
                rate = done / (time.perf_counter() - start)
                figures = (
                    f"{rate:.0f} jobs/s; peak memory {int(peak) / 1024:.1f} MiB; {entries} cache entries"
                )
                row(f"batch, after {done:,} jobs", figures, target="flat")
