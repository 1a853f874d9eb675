"""Each entry in the tables of the venue and study pages has an example that test_manual.py runs.

An entry is a piece of code in a row's first cell. Its example is on the same page, on a page that
the row links to, or in docs/actions.md.
"""

import re
import unittest

from pages import Page, read
from reference import entries
from support import ROOT

DOCS = ROOT / "docs"
# Each page, with the first headings of its tables that give results or explain cases.
SKIPPED_TABLES = {
    "bar": {"How the work is shared", "Animation", "Small scenes", "The paper"},
    "cluster": {"What", "Case", "Work"},
    "contract_net": set(),
    "experiments": {"If a run"},
    "jobs": set(),
    "navigation": {"Clone"},
    "populations": {"If the column has"},
    "posture": set(),
    "rooms": set(),
    "saving": {"What cannot be saved", "Whose state it is"},
    "scene": {"What you see"},
    "seating": set(),
    "simulation": {"Model", "If you want to"},
    "social": set(),
    "spaces": set(),
    "staffing": set(),
    "tables": set(),
    "world": {"What the parameter sets"},
}
ENTRIES_IN_EVERY_CELL = {"About", "Root class", "Table", "To", "Topic"}

ACTIONS = {name for name, example in entries((DOCS / "actions.md").read_text("utf-8")) if example}
NAME = re.compile(r"(?<![\w.-])(?:--)?[a-z][\w-]*(?:(?:\.|::)[a-z]\w*)*")
CALL = re.compile(r"[+!]*([\w.:]+)\(.*\)")
COMMENT = re.compile(r"(?://(?! prints:)|# ).*")


def tables(page):
    """Each table's first heading, with its rows as lists of cells."""
    for table in re.findall(r"(?:^\|.*\n)+", page.prose + "\n", re.MULTILINE):
        headings, _, *rows = [line.split("|")[1:-1] for line in table.splitlines()]
        yield headings[0].strip(), rows


def examples(page):
    return "\n".join(COMMENT.sub("", line) for block in page.blocks
                     if "not run" not in block.marks for line in block.lines)


def arities(name, code):
    """The numbers of arguments with which the code writes that name."""
    for call in re.finditer(rf"(?<!\w){re.escape(name)}\(", code):
        depth, commas = 0, 0
        for mark in re.findall(r'"[^"\n]*"|[][(),]', code[call.end():call.end() + 1000]):
            depth += (mark in ("(", "[")) - (mark in (")", "]"))
            commas += mark == "," and depth == 0
            if depth < 0:
                yield commas + 1
                break


def is_shown(entry, code):
    """The code has each name of the entry, and writes it with as many arguments."""
    names = NAME.findall(re.sub(r"""(["']).*?\1""", "", entry))
    if names and names[0] in ACTIONS:
        return True
    call = CALL.fullmatch(entry)
    if call and not set(arities(call[1], entry)) <= set(arities(call[1], code)):
        return False
    return all(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", code) for name in names)


def lacking_examples(page, skipped=()):
    for heading, rows in tables(page):
        if heading in skipped:
            continue
        # A heading such as "Goal in `task::`" gives the rows' namespace.
        prefix = "".join(re.findall(r"`(\w+(?:\.|::))`", heading))
        for cells in rows:
            linked = [read(DOCS / name) for name in re.findall(r"\]\((\w+\.md)", "".join(cells))
                      if name != "actions.md"]
            code = "\n".join(examples(each) for each in [page, *linked])
            text = "".join(cells if heading in ENTRIES_IN_EVERY_CELL else cells[:1])
            yield from (entry for entry in re.findall("`(.+?)`", text)
                        if not is_shown(prefix + entry, code))


class ReferenceTables(unittest.TestCase):
    def test_each_entry_has_an_example(self):
        for name, skipped in SKIPPED_TABLES.items():
            with self.subTest(name):
                page = read(DOCS / f"{name}.md")
                self.assertLessEqual(skipped, {heading for heading, _ in tables(page)})
                self.assertEqual(list(lacking_examples(page, skipped)), [])


class Mistakes(unittest.TestCase):
    PAGE = """
```asl
// cook.asl
+!go <- !task::boil(pot, [1, 2]); !task::rest.
-!go[error(burnt)] <- .print("oh, no").
```

| Goal in `task::` | Meaning |
|---|---|
| `boil(Pot, Times)`, `rest` | Not an `entry` |

| Other | Meaning |
|---|---|
| `error(burnt)` | |
| `grid.move_to(X, Y)` | It is in actions.md |
| `resumable` | See [jobs.md](jobs.md) |
"""

    def test_the_page_itself_passes(self):
        self.assertEqual(list(lacking_examples(Page(self.PAGE))), [])

    def test_each_is_found(self):
        for right, wrong, lacking in (
            ("pot, [1, 2]", "pot, 1, 2", ["boil(Pot, Times)"]),
            ("!task::rest.", "!rest.", ["rest"]),
            ("!task::rest.", "!task::restart.", ["rest"]),
            ("; !task::rest.", ". // !task::rest", ["rest"]),
            ("[error(burnt)]", "[error(raw)]", ["error(burnt)"]),
            ("grid.move_to", "grid.jump_to", ["grid.jump_to(X, Y)"]),
            ("[jobs.md](jobs.md)", "above", ["resumable"]),
            ("```asl", "<!-- not run: why -->\n```asl",
             ["boil(Pot, Times)", "rest", "error(burnt)"]),
        ):
            with self.subTest(wrong):
                page = Page(self.PAGE.replace(right, wrong))
                self.assertEqual(list(lacking_examples(page)), lacking)
