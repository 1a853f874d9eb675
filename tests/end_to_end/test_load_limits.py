"""The row of docs/limits.md on source that is too deep, too large or not text."""

import os
import re
import resource
import unittest

from support import IS_SANITIZED, CommandTest

# Each gives a plan that has `count` brackets, one within another.
BRACKETS = {
    "parentheses": lambda count: f"X = {'(' * count}1{')' * count}",
    "structures": lambda count: f"X = {'f(' * count}a{')' * count}",
    "lists": lambda count: f"X = {'[' * count}a{']' * count}",
    "tails": lambda count: f"X = {'[a|' * count}[]{']' * (count - 1)}]",
    "annotations": lambda count: f"X = {'a[' * count}a{']' * count}",
    "bodies": lambda count: f"X = {'{ !g; ' * count}!g{' }' * count}",
    "plans": lambda count: f"X = {'{ +!g <- _ = ' * count}a{' }' * count}",
    "ifs": lambda count: f"{'if (true) { ' * count}true{' }' * count}",
    "loops": lambda count: f"{'for (true) { ' * count}true{' }' * count}",
    "functions": lambda count: f"Y = 1; X = {'math.abs(' * count}Y{')' * count}",
    "queries": lambda count: f"{'.count(' * count}true{', _)' * count}",
}
OPERATORS = {
    "sums": lambda count: "Y = 1; X = Y" + " + Y" * count,
    "powers": lambda count: "Y = 1; X = Y" + " ** Y" * count,
    "signs": lambda count: "Y = 1; X = " + "- " * count + "Y",
    "conjunctions": lambda count: "if (true" + " & true" * count + ") { }",
    "disjunctions": lambda count: "if (false" + " | false" * count + ") { }",
    "negations": lambda count: "if (" + "not " * count + "true) { }",
    "elifs": lambda count: "if (false) { }" + " elif (false) { }" * count,
    "forks": lambda count: "true" + " |&| true" * count,
}


class LoadTest(CommandTest):
    def assert_refused(self, arguments, place, cause):
        result = self.capped(*arguments)
        report = result.stdout + result.stderr
        self.assertEqual(result.returncode, 2, report[:500])
        self.assertRegex(report, rf"{place}.*{cause}")
        self.assertLess(len(report), 5000)

    def assert_runs(self, *flags):
        result = self.capped("run", "a.asl", "--strict", *flags)
        self.assertEqual((result.stdout, result.stderr[:500], result.returncode),
                         ("[a] ran\n", "", 0))
        self.assertEqual(self.capped("check", "a.asl", *flags).returncode, 0)

    def write_plan(self, body):
        self.write("a.asl", f"!go.\n+!go <- {body}; .print(ran).\n")


class Depth(LoadTest):
    def test_100000_are_refused(self):
        for limit, shapes in [("nesting=250", BRACKETS), ("operators=2000", OPERATORS)]:
            for name, shape in shapes.items():
                with self.subTest(name):
                    self.write_plan(shape(100_000))
                    for command in ["run", "check"]:
                        self.assert_refused([command, "a.asl"], r"a\.asl:2:\d+: error: ", limit)

    def test_brackets_that_never_close_are_refused(self):
        for opening in ["(", "[", "{", "f(", "{ begin dg(g) }"]:
            with self.subTest(opening):
                self.write("a.asl", ("" if "begin" in opening else "b :- ") + opening * 100_000)
                self.assert_refused(["run", "a.asl"], r"a\.asl:1:\d+: error: ", "nesting=250")

    def test_operators_count_through_brackets(self):
        self.write_plan("X = " + "(" * 200 + "1" + (" + 1" * 1000 + ")") * 200)
        self.assert_refused(["run", "a.asl"], r"a\.asl:2:\d+: error: ", "operators=2000")

    def test_the_most_that_the_limits_allow_runs(self):
        brackets, operators = (250, 2000) if IS_SANITIZED else (1000, 4000)
        flags = [f"--limit=nesting={brackets}", f"--limit=operators={operators}"]
        for count, shapes in [(brackets - 1, BRACKETS), (operators - 2, OPERATORS)]:
            for name, shape in shapes.items():
                with self.subTest(name):
                    self.write_plan(shape(count))
                    self.assert_runs(*flags)

    @unittest.skipIf(IS_SANITIZED, "sanitizers need larger stacks")
    def test_the_usual_limits_fit_the_stack_that_a_host_is_asked_for(self):
        def shrink_stack():
            resource.setrlimit(resource.RLIMIT_STACK, (3 << 20, 3 << 20))

        for count, shapes in [(249, BRACKETS), (1998, OPERATORS)]:
            for name, shape in shapes.items():
                with self.subTest(name):
                    self.write_plan(shape(count))
                    result = self.conatus("run", "a.asl", preexec_fn=shrink_stack)
                    self.assertEqual(result.stdout, "[a] ran\n")

    @unittest.skipIf(IS_SANITIZED, "sanitizers need larger stacks")
    def test_any_thread_can_parse_the_most_that_the_limits_allow(self):
        texts = [BRACKETS[name](999) for name in ("functions", "bodies")]
        parses = "; ".join(f'.term2string(_, "{text.split("X = ")[1]}")' for text in texts)
        self.write_plan(f"for (.range(I, 1, 100000)) {{ _ = I + 1 }}; {parses}")
        self.write("m.mas2j", "MAS m { agents: a #8; }")
        result = self.capped("run", "m.mas2j", "--threads=2", "--limit=nesting=1000")
        self.assertEqual((result.stdout.count("ran"), result.returncode), (8, 0))

    def test_text_that_a_program_parses_fails_only_its_goal(self):
        self.write("a.asl", f"""!go.
            +!go <- .term2string(_, "{"[" * 100_000}"). -!go[error_msg(Why)] <- .print(Why).""")
        self.assertIn("nesting=250", self.capped("run", "a.asl").stdout)

    def test_other_kinds_of_file(self):
        self.write("a.asl", "")
        self.write("m.mas2j", f"MAS m {{ environment: {'f(' * 100_000} agents: a; }}")
        self.assert_refused(["run", "m.mas2j"], r"m\.mas2j:1:\d+: error: ", "nesting=250")
        self.write("m.mas2j", 'MAS m { environment: world("w.toml") agents: a; }')
        for text in ["a = " + "[" * 100_000, "a = " + "{b = " * 100_000, "a." * 100_000 + "a = 1"]:
            self.write("w.toml", "version = 1\n" + text)
            self.assert_refused(["run", "m.mas2j"], r"w\.toml:2: ", "may nest only 100 deep")

    def test_files_that_include_each_other_over_and_over(self):
        for number in range(40):
            self.write(f"{number}.asl", f'{{ include("{number + 1}.asl") }}\n' * 2)
        self.write("40.asl", "b.")
        self.assert_refused(["run", "0.asl"], r"\d+\.asl:\d:\d+: error: ", "too often.*source=")


class Size(LoadTest):
    def each_use_of(self, name):
        self.write("includes.asl", f'{{ include("{name}") }}')
        self.write("agents.mas2j", f"MAS m {{ agents: a {name}; }}")
        self.write("idle.asl", "")
        self.write("world.mas2j", f'MAS m {{ environment: world("{name}") agents: idle; }}')
        return [["run", name], ["check", name], ["run", "includes.asl"], ["run", "agents.mas2j"],
                ["run", "world.mas2j"]]

    def test_a_binary_file(self):
        (self.folder / "a.asl").write_bytes(b"\x7fELF" + bytes(range(256)) * 4000)
        for arguments in self.each_use_of("a.asl"):
            with self.subTest(arguments):
                self.assert_refused(arguments, r"a\.asl", "it is binary, not text")

    def test_a_huge_file(self):
        os.truncate(self.write("a.asl", "b."), 10**11)  # Sparse, so it takes no room.
        for arguments in self.each_use_of("a.asl"):
            with self.subTest(arguments):
                self.assert_refused(arguments, r"a\.asl", "over the limit source=100000000")

    def test_a_file_that_never_ends(self):
        os.mkfifo(self.folder / "a.asl")
        for arguments in self.each_use_of("a.asl"):
            with self.subTest(arguments):
                self.assert_refused(arguments, r"a\.asl", "not a regular file")

    def test_the_limit_on_size_can_be_changed(self):
        self.write_plan("true")
        self.assert_refused(["run", "a.asl", "--limit=source=10"], r"a\.asl", "source=10\n")
        self.assert_runs("--limit=source=100")

    def test_a_list_of_a_million_in_source_loads(self):
        self.write_plan(f".length([{','.join(map(str, range(1_000_000)))}], 1000000)")
        self.assert_runs()

    def test_a_clause_too_large_for_the_memory_is_refused(self):
        self.write_plan("; ".join(["X = 1"] * 100_000))
        self.assert_refused(["run", "a.asl", "--limit=memory=1e8"], r"a\.asl:2:\d+: error: ",
                            "memory=100000000")

    def test_a_file_of_nothing_but_mistakes_gives_few(self):
        for line in ["b(. ", "+!g <- 1. ", '{ include("none.asl") }']:
            with self.subTest(line):
                self.write("a.asl", (line + "\n") * 100_000)
                result = self.capped("run", "a.asl")
                self.assertEqual(result.returncode, 2)
                self.assertLess(len(re.findall("error:", result.stderr)), 1100)
