"""A run that is saved and restored gives the output, the metrics and the counts of the whole."""

import os
import sys

from cutting import CuttingTest
from support import BUILD, ROOT

sys.path.insert(0, str(ROOT / "tests/differential"))
import projects as random_programs  # noqa: E402

SEED = int(os.environ.get("CUT_SEED", "1"))
PLUGINS = {"plugin": "libtavern.so", "cleaning": "libgrid.so", "bakery": "liboven.so"}
SMALLER = {"schelling": "residents=500", "epidemic": "people=500", "flock": "boids=40"}


class Cuts(CuttingTest):
    def test_every_conformance_program(self):
        programs = [path for folder in ("cases", "virtual") for pattern in ("*.asl", "*/main.mas2j")
                    for path in sorted((ROOT / "tests/conformance" / folder).glob(pattern))]
        self.assertGreater(len(programs), 120)
        for program in programs:
            # Most take no time. With a think time, a cut may fall after any cycle.
            for flags in ([], ["--think-time", "1ms"]):
                with self.subTest(program.relative_to(ROOT), flags=flags):
                    self.check_cuts(program, SEED, flags, until=None if not flags else 20_000)

    def test_random_programs(self):
        for seed in range(100 * SEED, 100 * SEED + 100, 20):
            programs = [random_programs.generate(each) for each in range(seed, seed + 20)]
            files = random_programs.files_of(programs)
            paths = [self.write(f"{seed}/{name}", text) for name, text in files.items()]
            project = next(path for path in paths if path.suffix == ".mas2j")
            with self.subTest(seed):
                self.check_cuts(project, seed, ["--think-time", "20ms"], cuts=25)

    def test_an_agent_that_polls_does_not_notice_a_cut(self):
        project = self.write("polls/main.mas2j", "MAS polls { agents: a #3; }")
        self.write("polls/a.asl", """!poll. !talk.
            +!poll : .all_names(All) & .length(All) > 3.  +!poll <- !poll.
            +!talk <- for (.range(N, 1, 9)) { .wait(1000); .broadcast(tell, n(N)) }; .clone(c).
            +n(N)[source(From)] <- .print(From, N).""")
        self.check_cuts(project, SEED, until=9000, cuts=5)

    def test_every_example(self):
        projects = [path for pattern in ("*/*.mas2j", "*/*.jcm")
                    for path in sorted((ROOT / "examples").glob(pattern))]
        self.assertGreater(len(projects), 12)
        for project in projects:
            name = project.parent.name
            if any(project.parent.glob("**/*.java")) and name not in PLUGINS:
                continue  # test_java_commands.py checks that those are refused.
            flags = ["--plugin", BUILD / "lib" / PLUGINS[name]] if name in PLUGINS else []
            flags += ["--set", SMALLER[name]] if name in SMALLER else []
            with self.subTest(name):
                self.check_cuts(project, SEED, flags, until=900_000)
