"""The paths, flags, output and exit status of conatus check."""

import json
import subprocess
import sys

from support import CONATUS, HAS_JAVA, ROOT, CommandTest


class CheckCommand(CommandTest):
    def places(self, *paths):
        found = json.loads(self.conatus("check", "--json", *paths).stdout)["findings"]
        return [(each.get("file"), each["name"]) for each in found]

    def test_with_no_path_it_checks_the_working_folder(self):
        self.write("p.mas2j", "MAS p { agents: a; }")
        self.write("a.asl", "!nothing.")
        self.assertEqual(self.places(), [("a.asl", "unknown-goal")])

    def test_our_libraries_and_examples_are_clean(self):
        for folder in ("agents", "examples"):
            if folder == "examples" and not HAS_JAVA:
                self.assertEqual([name for _, name in self.places(ROOT / folder)],
                                 ["needs-java", "needs-java"])
                continue
            result = self.conatus("check", "--strict", ROOT / folder)
            self.assertEqual((result.stderr, result.stdout, result.returncode), ("", "", 0))

    def test_planted_misspellings_are_found(self):
        table = subprocess.run(
            [sys.executable, ROOT / "tests/bench/misspellings.py", "--conatus", CONATUS, "--count",
             "8", ROOT / "examples/auction", ROOT / "examples/courier"],
            capture_output=True, text=True, check=True).stdout
        self.assertGreaterEqual(float(table.split()[-1].rstrip("%")), 90, table)

    def test_wording(self):
        self.write("a.asl", "!greet(ann).\n+!greet(Who) <- !gret(Who).\n")
        self.assertEqual(self.conatus("check", "a.asl").stderr, """\
a.asl:2:18: warning: there is no plan for +!gret/1 [unknown-goal]
  2 | +!greet(Who) <- !gret(Who).
    |                  ^~~~
    |   ----- greet/1
  help: did you mean greet/1?
0 errors, 1 warning
""")

    def test_exit_status(self):
        for source, usual, strict in (("!g. +!g.", 0, 0), ("!g.", 0, 1), ("!g. +!g <- .no.", 2, 2),
                                      ("!g(.", 2, 2)):
            self.write("a.asl", source)
            self.assertEqual([self.conatus("check", "a.asl", *flags).returncode
                              for flags in ((), ("--strict",))], [usual, strict], source)

    def test_needing_java_is_not_a_failure(self):
        self.write("p.mas2j", "MAS p { agents: a agentClass my.Agent; }")
        self.write("a.asl", "+!from_java.")
        self.assertEqual(self.places("."), [("p.mas2j", "needs-java")])
        self.assertEqual(self.conatus("check", "--strict", ".").returncode, 0)

    def test_json(self):
        self.write("a.asl", '!g. +!g <- .print("é"); !gg.')
        result = self.conatus("check", "--json", "a.asl")
        self.assertEqual(result.stderr, "")
        report = json.loads(result.stdout)
        self.assertEqual(report, {"format": "conatus-check", "version": 1, "findings": [{
            "name": "unknown-goal", "severity": "warning", "message": "there is no plan for +!gg/0",
            "file": "a.asl", "line": 1, "column": 26, "end_line": 1, "end_column": 28,
            "help": ["did you mean g/0?"], "notes": [],
            "related": [{"message": "g/0", "file": "a.asl", "line": 1, "column": 7, "end_line": 1,
                         "end_column": 8}]}]})

    def test_call_graph(self):
        self.write("a.asl", "!g. +!g <- .send(b, achieve, 'say \"a\\b\" &').")
        self.write("b.asl", "+!'say \"a\\b\" &'.")
        self.assertEqual(self.conatus("check", "a.asl", "b.asl", "--dot", "g.dot").stderr, "")
        self.assertEqual((self.folder / "g.dot").read_text(), r"""digraph calls {
  rankdir=LR;
  node [shape=box];
  subgraph cluster_p1_0 {
    label="a.asl";
    p1_0 [label="start"];
    p1_1 [label="+!g/0"];
  }
  subgraph cluster_p1_1 {
    label="b.asl";
    p1_2 [label="start"];
    p1_3 [label="+!'say \"a\\b\" &amp;'/0"];
  }
  p1_0 -> p1_1;
  p1_1 -> p1_3 [label="message", style=dashed];
}
""")
        self.assertEqual(self.conatus("check", "a.asl", "--dot", "b.asl").returncode, 2)
        self.assertEqual(self.conatus("check", "a.asl", "--dot", "no/g.dot").returncode, 1)

    def test_plans_that_may_be_sent_are_drawn_once(self):
        self.write("a.asl", "!g. +!g <- .send(b, askHow, {+!h}); !h.")
        self.write("b.asl", "+!h.")
        self.assertEqual(self.conatus("check", "a.asl", "b.asl", "--dot", "g.dot").stderr, "")
        graph = (self.folder / "g.dot").read_text()
        self.assertEqual([graph.count(each) for each in ('"+!h/0"', '"any agent"', "->")],
                         [1, 1, 2])

    def test_a_file_is_checked_with_its_project(self):
        self.write("p.mas2j", "MAS p { agents: a; b; }")
        self.write("src/agt/a.asl", "!g. +!g <- .send(b, achieve, h).")
        self.write("src/agt/b.asl", '{include("part.asl")}')
        self.write("src/agt/part.asl", "+!h <- !missing.")
        for path in ("src/agt/a.asl", "src/agt/part.asl", "."):
            self.assertEqual(self.places(path), [("src/agt/part.asl", "unknown-goal")])

    def test_files_that_no_project_reaches_are_checked_leniently(self):
        self.write("one/p.mas2j", "MAS p { agents: a; }")
        self.write("one/a.asl", "+!unused.")
        self.write("lib/a.asl", "+!offered : hook <- !needed; act; other.action; !start. +!start.")
        self.write("lib/b.asl", "+!start <- !strat.")
        self.write(".hidden/c.asl", "not a program")
        self.assertEqual(self.places("."),
                         [("lib/b.asl", "unused-plan"), ("lib/b.asl", "unknown-goal"),
                          ("one/a.asl", "unused-plan")])

    def test_files_of_tests_are_agents_of_their_project(self):
        self.write("p.mas2j", "MAS p { agents: a; }")
        self.write("a.asl", "+!reset.")
        self.write("tests/t.asl", '{include("conatus/testing.asl")}\n'
                   "@[test] +!resets <- .send(a, achieve, reset); !assert_equals(1, 1);\n"
                   "!assert_eqals(1, 1).")
        self.assertEqual(self.places("p.mas2j"), [("tests/t.asl", "unknown-goal")])

    def test_bad_paths(self):
        self.write("empty/notes.txt", "")
        self.write("p.mas2j", "MAS p { agents: ")
        for arguments, message in ((["gone.asl"], "cannot find gone.asl"),
                                   (["gone"], "cannot find gone"),
                                   (["gone.mas2j"], "cannot read gone.mas2j"),
                                   (["empty"], "empty holds no .mas2j, .jcm or .asl file"),
                                   (["empty/notes.txt"], "cannot check empty/notes.txt"),
                                   (["p.mas2j"], "p.mas2j:1:"),
                                   (["p.mas2j", "--plugin", "no.so"], "cannot load the plugin")):
            result = self.conatus("check", *arguments)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.returncode, 2)
