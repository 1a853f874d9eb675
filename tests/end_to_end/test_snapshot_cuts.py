"""A run that is saved and restored gives the output, the metrics and the counts of the whole."""

import os

from cutting import CuttingTest
from support import BUILD, ROOT

SEED = int(os.environ.get("CUT_SEED", "1"))
PLUGINS = {"plugin": "libtavern.so", "cleaning": "libgrid.so"}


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

    def test_every_example(self):
        projects = sorted((ROOT / "examples").glob("*/*.mas2j"))
        self.assertGreater(len(projects), 12)
        for project in projects:
            if any(project.parent.glob("**/*.java")):
                continue  # test_java_commands.py checks that those are refused.
            plugin = PLUGINS.get(project.parent.name)
            with self.subTest(project.parent.name):
                self.check_cuts(project, SEED, ["--plugin", BUILD / "lib" / plugin] if plugin else [],
                                until=900_000)
