"""Ten times the work costs at most 15 times the instructions.

Each folder in growth/ is a project with a parameter n. A line or a file's name that has $i stands
for n of them, with $i from 1 to n and $next one more; `conatus check` is measured on those too.
"""

import re
import runpy
import shutil
import subprocess
from string import Template

from support import CONATUS, ROOT, CommandTest

SHAPES = ROOT / "tests/end_to_end/growth"
MOST_GROWTH = 15


def expanded(text, count):
    if "$i" not in text:
        return [text]
    return [Template(text).substitute(i=i, next=i + 1) for i in range(1, count + 1)]


class Growth(CommandTest):
    def make_project(self, shape, count):
        shutil.rmtree(self.folder / "project", ignore_errors=True)
        for path in shape.iterdir():
            text = re.sub(r"\bn = \d+", f"n = {count}", path.read_text("utf-8"))
            for number, name in enumerate(expanded(path.name, count), 1):
                own = Template(text).substitute(i=number) if name != path.name else text
                lines = [each for line in own.splitlines(True) for each in expanded(line, count)]
                self.write(f"project/{name}", "".join(lines))

    def instructions(self, shape, count, command):
        self.make_project(shape, count)
        return self.count_instructions(*command, "project")

    def count_instructions(self, *arguments):
        result = subprocess.run(
            ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts",
             CONATUS, *arguments],
            cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(result.returncode, 0, result.stderr[-3000:])
        return int(re.search(r"^summary: (\d+)", (self.folder / "counts").read_text(), re.M)[1])

    def check_growth(self, shapes, *command):
        for shape in sorted(shapes):
            with self.subTest(shape.name):
                count = int(re.search(r"\bn = (\d+)", (shape / "main.mas2j").read_text())[1])
                # A hundredth of the work shows what starting costs, which would hide the growth.
                least, small, large = (self.instructions(shape, size, command)
                                       for size in (count // 100, count, count * 10))
                self.assertLessEqual((large - least) / (small - least), MOST_GROWTH)

    def test_running(self):
        shapes = list(SHAPES.iterdir())
        self.assertGreaterEqual(len(shapes), 20)
        self.check_growth(shapes, "run", "--strict", "--clock", "virtual", "--threads", "1",
                          "--seed", "1")

    def test_a_plan_that_is_never_used_costs_little(self):
        def cost(plan):
            counts = []
            for size in (1, 22):
                self.write("a.asl", f"""!fib({size}, _). +!fib(N, N) : N < 2.
                    +!fib(N, F) <- !fib(N - 1, A); !fib(N - 2, B); F = A + B. {plan}""")
                counts.append(self.count_instructions("run", "--strict", "a.asl"))
            return counts[1] - counts[0]

        plain = cost("")
        for plan in ("-!fib(_, _).", "-!Any.", "^!other[state(_)].", "+!other <- .add_plan({+!x}).",
                     "+!other <- true. { +!inner. +n(_). }", "+!other : true <: done <- true.",
                     "+!Any : false.", "+!Space::fib(_, _) : false.", "+Any.", "+jag_sleeping.",
                     "+!kqml_received(_, _, _, _)."):
            with self.subTest(plan):
                self.assertLessEqual(cost(plan) / plain, 1.05)

    def test_ten_times_the_workers_or_the_jobs(self):
        building = runpy.run_path(ROOT / "tests/bench/building.py")["building"]

        def cost(rooms, jobs):
            for name, text in building(rooms, jobs).items():
                self.write(f"project/{name}", text)
            return self.count_instructions("run", "project", "--strict", "--clock=virtual",
                                           "--threads=1", "--seed=1")

        start = self.count_instructions("run", self.write("empty.asl", ""))
        small = cost(5, 8)
        for larger in (cost(50, 8), cost(5, 80)):
            self.assertLessEqual((larger - start) / (small - start), MOST_GROWTH)

    def test_checking(self):
        shapes = {path.parent for path in SHAPES.glob("*/*") if "$i" in path.read_text("utf-8")}
        self.assertGreaterEqual(len(shapes), 6)
        self.check_growth(shapes, "check")
