"""The README and docs/ are true. following.py says how to write an example."""

import re

from following import FILE, HAS_VIEWER, Follower
from pages import MANUAL, PAGES, Page, broken_links, read
from support import HAS_JAVA, HAS_PYTHON, ROOT, CommandTest

GENERATED = ROOT / "docs/actions.md"  # test_doc.py runs its examples.
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
VIEWER_FLAGS = {"--view", "--paused", "--port", "--export"}


class Examples(CommandTest):
    def test_each_does_what_its_page_shows(self):
        for path in PAGES:
            # test_full_web.py follows the first.
            if path.name == "web.md" or (path.name == "python.md" and not HAS_PYTHON):
                continue
            if path != GENERATED and (HAS_JAVA or path.name not in ("java.md", "artifacts.md")):
                with self.subTest(str(path.relative_to(ROOT))):
                    Follower(self).follow(read(path))

    def test_the_tutorials_files_are_formatted(self):
        texts = {}
        for block in read(ROOT / "docs/tutorial.md").blocks:
            if (name := FILE.fullmatch(block.lines[0])) and block.language == "asl":
                earlier = texts[name[1]] if name[2] else ""
                texts[name[1]] = earlier + "".join(line + "\n" for line in block.lines)
                self.write(f"line{block.line}.asl", texts[name[1]])
        self.assertIn("cafe/barista.asl", texts)
        result = self.conatus("fmt", "--check", ".")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_the_generated_page_has_no_other_kind(self):
        self.assertEqual({block.language for block in read(GENERATED).blocks}, {"agentspeak"})


class Links(CommandTest):
    def test_every_link_anchor_and_image_resolves(self):
        self.assertEqual({path: links for path in PAGES if (links := broken_links(path))}, {})

    def test_every_image_is_shown(self):
        linked = {(path.parent / link).resolve() for path in PAGES for link in read(path).links()}
        self.assertEqual(set((ROOT / "docs/images").iterdir()) - linked, set())

    def test_both_indexes_list_every_page(self):
        names = {path.name for path in MANUAL}
        index = Page(read(ROOT / "README.md").prose.partition("\n## Manual\n")[2])
        self.assertEqual({link.removeprefix("docs/") for link in index.links() if "docs/" in link},
                         names)
        self.assertEqual(set(read(ROOT / "docs/README.md").links()), names - {"README.md"})

    def test_the_index_of_examples_names_every_folder(self):
        named = set(re.findall(r"`(\w+)`", read(ROOT / "examples/README.md").prose))
        folders = {path.name for path in (ROOT / "examples").glob("[a-z]*") if path.is_dir()}
        self.assertEqual(named, folders)

    def test_a_broken_one_is_found(self):
        self.write("b.md", "# The `end`: at last\n```sh\n# Comment\n```")
        page = self.write("a.md", "## Top\n[a](#top) [b](b.md#the-end-at-last) `[c](code)` [d](#no)"
                                  '[e\nf](b.md#comment) ![g](g.png) <img src="h.svg">')
        self.assertEqual(broken_links(page), ["#no", "b.md#comment", "g.png", "h.svg"])


class CommandLine(CommandTest):
    def setUp(self):
        super().setUp()
        self.page = read(ROOT / "docs/command_line.md").prose
        listing = self.conatus("--help").stdout.partition("Subcommands:")[2]
        self.flags = {name: self.flags_in_help(name)
                      for name in re.findall(r"^  (\w+) ", listing, re.MULTILINE)}
        self.assertIn("--seed", self.flags["run"])

    def flags_in_help(self, name):
        lines = re.findall(r"^  (-\S+)", self.conatus(name, "--help").stdout, re.MULTILINE)
        return set(FLAG.findall(" ".join(lines))) - {"--help", "--version"}

    def test_the_page_and_the_help_name_the_same_commands_and_flags(self):
        sections = re.findall(r"^## conatus (\w+)\n(.*?)(?=^## |\Z)", self.page,
                              re.MULTILINE | re.DOTALL)
        self.assertEqual({name for name, _ in sections}, set(self.flags))
        for name, text in sections:
            with self.subTest(name):
                cells = re.findall(r"^\| (.*?) \|", text, re.MULTILINE)
                absent = set() if HAS_VIEWER else VIEWER_FLAGS - self.flags[name]
                self.assertEqual(set(FLAG.findall(" ".join(cells))) - absent, self.flags[name])

    def test_the_page_names_each_environment_variable_that_is_read(self):
        sources = [path.read_text("utf-8")
                   for top in ("bindings", "embed", "runtime", "stdlib", "tools")
                   for path in (ROOT / top).rglob("*.cpp")]
        names = {name for text in sources if "getenv" in text or "environment_variable(" in text
                 for name in re.findall(r'"([A-Z][A-Z_]+[A-Z])"', text)}
        pages = self.page, (ROOT / "docs/windows.md").read_text("utf-8")
        table = "".join(page.partition("## Environment variables")[2].partition("\n## ")[0]
                        for page in pages)
        self.assertEqual(set(re.findall(r"`([A-Z_]+)`", table)),
                         names - {"CONATUS_MPI"})  # An option of CMake, named in an error.

    def test_no_page_gives_a_command_a_flag_that_it_lacks(self):
        for path in PAGES:
            text = path.read_text(encoding="utf-8").replace("\\\n", " ")
            for name, rest in re.findall(r"conatus (\w+)([^`|&\n]*)", text):
                if name in self.flags:
                    known = self.flags[name] | {"--help"} | (set() if HAS_VIEWER else VIEWER_FLAGS)
                    self.assertLessEqual(set(FLAG.findall(rest)), known, f"{path.name}: {rest}")


class Mistakes(CommandTest):
    """Each slip in a page that is otherwise right is found."""

    PAGE = """
```asl
// a.asl
!go. +!go <- .print(1 + 1); .print(done); .stopMAS(0, 3).
```
<!-- status: 3 -->
```console
$ conatus run a.asl
[a] 2
[a] done
note: the program stopped with status 3...
```
```sh
echo '[1, 2]'
```
```json
[1,2]
```
```asl
.print(2 * 3)
// prints: 6
```
```c
// From examples/c_host/c_host.c
double room = 15;
// ...
conatus_destroy(system);
```
<!-- not run: it installs -->
```sh
false
```
"""

    def test_the_page_itself_passes(self):
        Follower(self).follow(Page(self.PAGE))

    def test_each_is_found(self):
        for right, wrong, complaint in (
            ("1 + 1", "1 + 2", r"line 7: .* printed:\n\[a\] 3"),
            ("[a] 2\n", "", "line 7: .* printed"),
            ("3...", "3...\n[a] more", "line 7: .* printed"),
            ("status: 3", "status: 1", "ended with status 3"),
            ("status: 3", "state: 3", "an unknown mark"),
            ("echo", "false; ehco", "ended with status 127"),
            ("[1,2]", "[2,1]", "line 16: Lists differ"),
            ("prints: 6", "prints: 5", "line 19: Lists differ"),
            ("// prints: 6", "", "nothing can check it"),
            ("// a.asl\n", "", "nothing can check it"),
            ("// prints: 6", "// prints: 6\n```\n```asl\n// b.asl\nb.", "no later command uses"),
            ("room = 15", "room = 16", "c_host.c does not have"),
            ("double room = 15;", "return answers == 1 ? 0 : 1;", "does not have:\nconatus_des"),
            ("not run: it installs", "not run", "needs a reason"),
            ("false\n```", "false", "never closed"),
        ):
            with self.subTest(wrong), self.assertRaisesRegex(AssertionError, complaint):
                Follower(self).follow(Page(self.PAGE.replace(right, wrong)))

    def test_only_the_full_run_types_what_is_slow(self):
        page = Page("<!-- slow -->\n```sh\nexit 4\n```")
        Follower(self).follow(page)
        with self.assertRaisesRegex(AssertionError, "status 4"):
            Follower(self, runs_slow=True).follow(page)
