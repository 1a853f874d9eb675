"""Reads the manual's Markdown: its fenced blocks, links and anchors."""

import re
from collections import Counter
from dataclasses import dataclass

from support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "examples/README.md",
         ROOT / "tests/bench/README.md", *MANUAL]
OPENING = re.compile(r"([ >]*)(`{3,}|~{3,})([^`]*)")
MARK = re.compile(r"\s*<!-- ([a-z ]+?)(?:: (.+))? -->")
LINK = re.compile(r'\]\(([^)\s]+)[^)]*\)|\b(?:src|href)="([^"]+)"|^\[[^]]+\]: (\S+)', re.MULTILINE)


@dataclass
class Block:
    line: int
    language: str
    lines: list
    marks: dict


class Page:
    def __init__(self, text):
        self.blocks = []
        prose, marks = [], {}
        lines = enumerate(text.splitlines(), 1)
        for number, line in lines:
            if opening := OPENING.fullmatch(line):
                margin, fence, language = opening.groups()
                self.blocks.append(Block(number, language, until(lines, margin, fence), marks))
                marks = {}
            elif mark := MARK.fullmatch(line):
                marks[mark[1]] = mark[2]
            elif marks:
                raise AssertionError(f"line {number}: a mark goes right above a fence")
            else:
                prose.append(line)
        self.prose = "\n".join(prose)

    def links(self):
        return ["".join(groups) for groups in LINK.findall(re.sub("`[^`]*`", "", self.prose))]

    def anchors(self):
        """As GitHub makes them."""
        seen = Counter()
        for title in re.findall(r"^#+ (.+)", self.prose, re.MULTILINE):
            anchor = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def until(lines, margin, fence):
    inside = []
    for _, line in lines:
        if line == margin + fence:
            return inside
        inside.append(line[len(margin):])
    raise AssertionError("a fence is never closed")


def read(path):
    return Page(path.read_text(encoding="utf-8"))


def broken_links(path):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        return target.exists() and (not anchor or anchor in read(target).anchors())

    return [link for link in read(path).links() if not resolves(link)]
