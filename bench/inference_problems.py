"""Reads public statements, samples and tests for inference.py."""

import html
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

# Project CodeNet's pages before this number are Aizu's.
FIRST_ATCODER_PAGE = 2534


@dataclass
class Problem:
    """A statement, and what is known of its input from elsewhere."""

    name: str
    number: int
    statement: Path
    samples: list[str]
    test_folders: list[Path] = field(default_factory=list)
    written: Optional[Path] = None  # A folder with a gavel.yaml that was written from the statement.

    def description(self) -> str:
        """The written description."""
        assert self.written is not None
        text = (self.written / "gavel.yaml").read_text()
        block = re.search(r"^input: \|.*\n((?:(?: .*)?\n)+)", text + "\n", re.M)
        if block is None:
            raise SystemExit(f"{self.written}: write the description after 'input: |'")
        return textwrap.dedent(block[1])

    def tests(self) -> list[str]:
        """The contest's inputs, without those that were cut short, and with single spaces."""
        files = [file for folder in self.test_folders[:3] for file in folder.glob("*input-*[0-9]")]
        texts = {file.read_text(errors="replace") for file in files}
        return sorted({tidy(text) for text in texts if text.strip() and not text.rstrip().endswith("...")})


def tidy(text: str) -> str:
    return "".join(" ".join(line.split()) + "\n" for line in text.strip("\r\n ").splitlines())


def codeforces_problems(statements: Path, codeflaws: Path) -> Iterator[Problem]:
    """The problems of Codeflaws that have a statement."""
    folders: dict[str, list[Path]] = {}
    for folder in sorted(codeflaws.glob("benchmark/*-bug-*")):
        folders.setdefault("".join(folder.name.split("-")[:2]), []).append(folder)
    for settings in sorted(statements.glob("*/problem.yaml")):
        pid = re.search(r"pid: *P?((\d+)\w+)", settings.read_text())
        if pid is None or pid[1] not in folders or not settings.with_name("problem.md").exists():
            continue
        page = settings.with_name("problem.md")
        samples = re.findall(r"```input\d+[^\n]*\n(.*?)```", page.read_text(), re.S)
        inputs = [html.unescape(sample).strip("\n") + "\n" for sample in samples]
        yield Problem(pid[1], int(pid[2]), page, inputs, folders.pop(pid[1]))


def atcoder_problems(pages: Path) -> Iterator[Problem]:
    for page in sorted(pages.rglob("p*.html")):
        number = int(page.stem[1:])
        if number < FIRST_ATCODER_PAGE:
            continue
        text = page.read_text()
        english = text[max(0, text.find("lang-en")) :]
        samples = re.findall(
            r"<h3>\s*(?:Sample Input|入力例)[^<]*</h3>.*?<pre[^>]*>(.*?)</pre>", english, re.S
        )
        inputs = [html.unescape(re.sub("<[^>]*>", "", sample)).strip("\r\n") + "\n" for sample in samples]
        yield Problem(page.stem, number, page, inputs)
