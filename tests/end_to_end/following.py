"""Follows a page of the manual from top to bottom, in an empty folder, as its reader would.

Every fenced block is one of these:

    A file      starts with a comment that is its name, such as `// shop.asl` or `# room.toml`;
                `// shop.asl, continued` adds to it. A later command must use it.
    An excerpt  starts with `// From examples/...` and is in that file; `// ...` is a gap.
    A snippet   has `// prints:` lines, and runs as those of docs/actions.md do.
    `console`   has `$ command` lines, each with all its output; `...` stands for any text.
    `sh`        has commands whose output is not shown.
    `json`      is the output of the last command, as data.

Marks go on the lines right above a fence, as comments that GitHub does not show:

    <!-- file: NAME -->       names a file whose format has no comments.
    <!-- status: N -->        is the exit status of the block's last command. Others are 0.
    <!-- slow -->             leaves its commands to test_full_manual.py.
    <!-- not run: REASON -->  is for what needs an installation, an editor or a cluster.
"""

import json
import re
import tempfile
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from reference import PRINTS, run_example
from shell import Shell
from support import BUILD, ROOT

MARKS = {"file", "status", "slow", "not run"}
FILE = re.compile(r"(?://|#) (\w[\w/]*\.\w+)(, continued)?")
EXCERPT = re.compile(
    r"(?://|#) From ((?:agents|examples|tests|tools/scaffold/templates)/[\w/]+\.\w+)")
GAP = re.compile(r"^ *(?://|#) \.\.\.\n", re.MULTILINE)
PROMPT = re.compile(r"(?:\w+>| +\|) (.*)")
NEEDS_VIEWER = re.compile(r"--view\b|conatus view\b")
HAS_VIEWER = (BUILD / "lib/conatus/http.so").exists()


@dataclass
class Command:
    text: str
    typed: list = field(default_factory=list)
    shown: list = field(default_factory=list)


def commands(block):
    found = []
    for line in block.lines:
        if found and found[-1].text.endswith("\\"):
            found[-1].text += "\n" + line
        elif block.language == "sh" or line.startswith("$ "):
            found.append(Command(line.removeprefix("$ ")))
        elif not found:
            raise AssertionError("a console block starts with `$ `")
        elif found[-1].text.startswith("conatus repl") and (prompt := PROMPT.fullmatch(line)):
            found[-1].typed.append(prompt[1])
        else:
            found[-1].shown.append(line)
    return found


def matches(shown, output):
    pattern = "".join(r"(?:.*\n)*?" if line == "..."
                      else ".*".join(map(re.escape, line.split("..."))) + r" *\n" for line in shown)
    return re.fullmatch(pattern, output) is not None


def find_lines(part, source, start):
    """Where `part` ends in `source`, at any indentation, or None."""
    wanted = textwrap.dedent(part).splitlines()
    for end in range(start + len(wanted), len(source) + 1):
        if textwrap.dedent("".join(source[end - len(wanted):end])).splitlines() == wanted:
            return end
    return None


class Follower:
    def __init__(self, test, runs_slow=False):
        self.test = test
        self.runs_slow = runs_slow
        self.home = Path(tempfile.mkdtemp(dir=test.folder))
        self.shell = Shell(self.home)
        self.files = {}
        self.unused = set()
        self.output = ""

    def follow(self, page):
        for block in page.blocks:
            try:
                self.take(block)
            except AssertionError as error:
                raise AssertionError(f"the block at line {block.line}: {error}") from None
        self.test.assertFalse(self.unused, "no later command uses these files")

    def take(self, block):
        self.test.assertLessEqual(set(block.marks), MARKS, "an unknown mark")
        self.test.assertTrue(block.lines, "it is empty")
        text = "".join(line + "\n" for line in block.lines)
        if "not run" in block.marks:
            self.test.assertTrue(block.marks["not run"], "`not run` needs a reason")
        elif "file" in block.marks:
            self.save(block.marks["file"], text, is_continued=False)
        elif name := FILE.fullmatch(block.lines[0]):
            self.save(name[1], text, is_continued=bool(name[2]))
        elif source := EXCERPT.fullmatch(block.lines[0]):
            self.check_excerpt(source[1], text.partition("\n")[2])
        elif block.language in ("console", "sh"):
            self.type_commands(block)
        elif block.language == "json":
            self.test.assertEqual(json.loads(text), json.loads(self.output))
        elif PRINTS in text:
            run_example(self.test, f"{self.home.name}/snippet{block.line}", text)
        else:
            self.test.fail("nothing can check it; following.py lists the kinds of block")

    def save(self, name, text, is_continued):
        if is_continued:
            self.test.assertIn(name, list(self.files), "there is nothing to continue")
            text = self.files[name] + text
        else:
            self.test.assertNotIn(name, self.unused, "it is replaced before any command uses it")
        path = self.shell.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        self.files[name] = text
        self.unused.add(name)

    def note_uses(self, command):
        """A command uses the files and folders that it names, and those that they name in turn."""
        left, texts = dict(self.files), [command]
        while texts:
            words = set(re.findall(r"\w+", texts.pop()))
            for name in [each for each in left if re.match(r"\w+", each)[0] in words]:
                texts.append(left.pop(name))
                self.unused.discard(name)

    def check_excerpt(self, name, text):
        self.test.assertTrue((ROOT / name).is_file(), f"there is no {name}")
        source = (ROOT / name).read_text(encoding="utf-8").splitlines(keepends=True)
        position = 0
        for part in GAP.split(text):
            position = find_lines(part, source, position)
            self.test.assertIsNotNone(position, f"{name} does not have:\n{part}")

    def type_commands(self, block):
        found = commands(block)
        for command in found:
            self.note_uses(command.text)
            if "slow" in block.marks and not self.runs_slow:
                continue
            if NEEDS_VIEWER.search(command.text) and not HAS_VIEWER:
                continue
            typed = "".join(line + "\n" for line in command.typed)
            status, self.output = self.shell.run(command.text, typed)
            report = f"`{command.text}` ended with status {status}, and printed:\n{self.output}"
            wanted = int(block.marks.get("status", 0)) if command is found[-1] else 0
            is_as_shown = block.language == "sh" or matches(command.shown, self.output)
            if status != wanted or not is_as_shown:
                self.test.fail(report)
