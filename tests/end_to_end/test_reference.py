"""Each entry of the reference has an example, under the entry's heading or where its row links.

The entries come from the product, so a new one fails here until the manual shows it.
test_manual.py runs the examples.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from following import commands
from pages import Page
from reference import PRINTS
from support import ROOT, CommandTest

DOCS = ROOT / "docs"
FLAG = r"(?<![\w-])--[a-z][a-z-]*"


@dataclass
class Section:
    """A heading and its text, with its subsections."""

    path: Path
    text: str

    def rows(self, entry: str) -> list[str]:
        """The rows of its tables that have `entry` in their first cell."""
        start = rf"\| (?:[^|]*`, )?`{re.escape(entry)}(?![\w-])"
        return [line for line in self.text.splitlines() if re.match(start, line)]

    def examples(self) -> str:
        """Those that the tests run, with a line for each command."""
        lines = []
        for block in Page(self.text).blocks:
            if "not run" in block.marks:
                continue
            if block.language not in ("console", "sh"):
                lines += block.lines
                continue
            for command in commands(block):
                lines += ["$ " + command.text.replace("\\\n", " "), *command.shown]
        return "\n".join(lines)

    def linked_from(self, row: str) -> list["Section"]:
        targets = [link.partition("#") for link in Page(row).links()]
        return [section(self.path.parent / name if name else self.path, anchor)
                for name, _, anchor in targets]

    def lacking(self, entries: set[str], pattern: str) -> set[str]:
        """Those with no row, or no example that matches `pattern` with the entry put for {}."""
        assert entries, "the product listed no entries"

        def is_shown(entry: str) -> bool:
            rows = self.rows(entry)
            places = [self, *(each for row in rows for each in self.linked_from(row))]
            wanted = re.compile(pattern.replace("{}", re.escape(entry)), re.MULTILINE)
            return bool(rows) and any(wanted.search(place.examples()) for place in places)

        return {entry for entry in entries if not is_shown(entry)}


def section(path: Path, anchor: str = "") -> Section:
    text = path.read_text(encoding="utf-8")
    if not anchor:
        return Section(path, text)
    page, lines = Page(text), text.splitlines()
    fenced = {block.line + offset for block in page.blocks for offset in range(len(block.lines))}
    levels = {index: len(found[1]) for index, line in enumerate(lines)
              if index not in fenced and (found := re.match("(#+) ", line))}
    start = dict(zip(page.anchors(), levels))[anchor]
    ends = (index for index, level in levels.items() if index > start and level <= levels[start])
    return Section(path, "\n".join(lines[start:next(ends, len(lines))]))


def found_in(pattern: str, *globs: str) -> set[str]:
    return {each for glob in globs for path in ROOT.glob(glob)
            for each in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)}


def names_after(words: str, text: str) -> set[str]:
    """The names in a sentence such as "there are a, b and c"."""
    listing = re.findall(rf"{words} ([\w, ]+)", text)[0]
    return set(re.split(", | and ", listing))


class CommandLine(CommandTest):
    PAGE = DOCS / "command_line.md"

    def command_names(self) -> list[str]:
        listing = self.conatus("--help").stdout.partition("Subcommands:")[2]
        names = re.findall(r"^  (\w+) ", listing, re.MULTILINE)
        self.assertIn("run", names)
        return names

    def test_every_command(self) -> None:
        for name in self.command_names():
            with self.subTest(name):
                self.assertRegex(section(self.PAGE, f"conatus-{name}").examples(),
                                 rf"(?m)^\$ .*\bconatus {name}\b")

    def test_every_flag(self) -> None:
        for name in self.command_names():
            lines = re.findall(r"^  (--\S+)", self.conatus(name, "--help").stdout, re.MULTILINE)
            part = section(self.PAGE, f"conatus-{name}")
            for flag in set(re.findall(FLAG, " ".join(lines))) - {"--version"}:
                # Such a row adds nothing to the flag of `run`, and so shares its example.
                is_as_for_run = any(row.endswith("| As for [`run`](#conatus-run) |")
                                    for row in part.rows(flag))
                owner = "run" if is_as_for_run else name
                with self.subTest(f"{name} {flag}"):
                    self.assertFalse(section(self.PAGE, f"conatus-{owner}").lacking(
                        {flag}, rf"^\$ .*\bconatus {owner} [^|;]*{{}}(?![\w-])"))

    def test_every_template(self) -> None:
        names = re.findall(r"--template (\S+)", self.conatus("new", "--help").stdout)[0]
        self.assertFalse(section(self.PAGE, "conatus-new").lacking(
            {f"--template {name}" for name in names.split("|")}, r"^\$ conatus new .*{}"))


class Limits(CommandTest):
    def test_every_limit_is_reached(self) -> None:
        names = names_after("there are", self.run_source("", "--limit=x=1").stderr)
        self.assertFalse(section(DOCS / "limits.md", "the-limits").lacking(
            names, "over the limit {}="))


class Language(CommandTest):
    PAGE = DOCS / "language.md"

    def test_every_kind_of_error(self) -> None:
        kinds = found_in(r'(?:ActionError|make_failure|KnownName)\(\s*"(\w+)"',
                         "runtime/**/*.cpp", "stdlib/**/*.cpp")
        self.assertFalse(section(self.PAGE, "failure").lacking(kinds, f"^{PRINTS}{{}}$"))

    def test_every_performative(self) -> None:
        names = set(re.findall(r"`(\w+)`", self.conatus("doc", ".broadcast").stdout))
        self.assertFalse(section(self.PAGE, "messages").lacking(
            names, r"\.(send\([^,]+, |broadcast\(){},"))

    def test_every_directive_and_goal_pattern(self) -> None:
        message = self.run_source("{begin no_such_pattern(g)} {end}").stderr
        directives = names_after("the directives are", message.partition(" and the goal")[0])
        self.assertFalse(section(self.PAGE, "directives").lacking(
            {"{" + name for name in directives}, r"^{}\("))
        self.assertFalse(section(self.PAGE, "goal-patterns").lacking(
            names_after("the goal patterns", message), r"^\{begin {}\("))

    def test_every_keyword_of_a_project_file(self) -> None:
        keywords = found_in(r"^[A-Z_]+ +: '([a-z]\w+)' ;", "grammar/Project.g4") - {"in"}
        self.assertFalse(section(self.PAGE, "project-files").lacking(keywords, r"\b{}(:| [\w\"])"))

    def test_every_option_of_an_agent(self) -> None:
        options = found_in(r'key [=!]= "(\w+)"',
                           "runtime/syntax/project_file.cpp", "runtime/system/programs.cpp")
        self.assertFalse(section(self.PAGE, "options-of-an-agent").lacking(options, r"[\[ ]{}="))


class Gaps(CommandTest):
    def test_each_kind_is_found(self) -> None:
        self.write("b.md", "## Near\n```sh\nuse linked\n```\n## Far\n```sh\nuse elsewhere\n```")
        page = self.write("a.md", """
## Entries
```sh
# A comment is no heading.
use shown; use unlisted; use longer_name
```
<!-- not run: it installs -->
```sh
use skipped
```
| `shown`, `skipped`, `longer`, `below`, `later` | use later |
| `linked`, `elsewhere` | [b](b.md#near) |
### Below
```sh
use below
```
## Later
```sh
use later
```
""")
        gaps = {"unlisted", "skipped", "longer", "later", "elsewhere"}
        self.assertEqual(section(page, "entries").lacking(gaps | {"shown", "linked", "below"},
                                                          r"use {}\b"), gaps)
