"""The comparison with Jason, with conatus standing in for Jason."""

import shlex
import subprocess
import sys

from support import CONATUS, ROOT, CommandTest

FOLDER = ROOT / "tests/differential"
sys.path.insert(0, str(FOLDER))
import projects  # noqa: E402
from allowances import explain  # noqa: E402


class Programs(CommandTest):
    def test_they_load_print_and_end(self):
        programs = [projects.generate(seed) for seed in range(500)]
        self.assertEqual(programs[7], projects.generate(7))
        self.assertEqual(len({program.theme for program in programs}), 10)
        output = projects.run([CONATUS, "run", "--clock=virtual"], projects.files_of(programs),
                              self.folder)
        self.assertNotRegex(output, "unknown internal action|cannot take|the limit")
        printed = projects.printed(output)
        self.assertGreater(sum(len(printed[seed]) >= 3 for seed in range(500)), 450)


class Comparer(CommandTest):
    def compare(self, edit):
        stand_in = f'{shlex.quote(CONATUS)} run --clock=virtual "$0" | sed {shlex.quote(edit)}'
        return subprocess.run(
            [sys.executable, "-B", FOLDER / "compare.py", "--conatus", CONATUS, "--count=50",
             "--jason", shlex.join(["sh", "-c", stand_in])],
            capture_output=True, encoding="utf-8", timeout=200, check=False)

    def test_it_finds_no_difference_where_there_is_none(self):
        result = self.compare("")
        self.assertEqual((result.stdout.splitlines()[-1], result.returncode),
                         ("50 the same, 0 differ as documented, 0 unexplained", 0))

    def test_it_names_a_program_that_differs(self):
        for edit in (r"s/^\[a17\] > .*/& 1/", r"/^\[a17\]/d", r"/^\[a17\]/p"):
            result = self.compare(edit)
            self.assertRegex(result.stdout, r"(?s)\ADIFFERS 17 .*\n49 the same, .* 1 unexplained")
            self.assertEqual(result.returncode, 1)

    def test_an_allowance_excuses_only_its_own_lines(self):
        source = '+!try(one) <- .printf("%d", 1).\n+!try(two) <- X = 2.'
        jason = ["one error unknown", "two 2"]
        self.assertEqual(explain(source, jason, ["one error internal_action", "two 2"]),
                         {"a Java exception is error(unknown)"})
        for conatus in (["one error internal_action", "two 3"], ["one 1", "two 2"],
                        ["one error internal_action"], ["two 2", "one error internal_action"]):
            self.assertIsNone(explain(source, jason, conatus))
        self.assertIsNone(explain("", ["1", projects.CRASH], ["2", "3"]))
