"""Runs the conatus command under a real mpirun, on this machine alone."""

import itertools
import os
import re
import shutil
import subprocess
import tempfile
import unittest

from support import BUILD, CONATUS, ROOT, CommandTest

TRANSPORTS = {
    "shared memory": {"btl": "self,vader", "btl_vader_single_copy_mechanism": "none"},
    "tcp": {"btl": "self,tcp", "btl_tcp_if_include": "lo"},
}
# conatus naps while it waits, which on a full machine is quicker than Open MPI's own yielding.
SETTINGS = {"pml": "ob1", "plm": "isolated", "oob_tcp_if_include": "lo",
            "mpi_yield_when_idle": "0"}
# Open MPI is not built with the sanitizers, and leaks at exit.
ENVIRONMENT = os.environ | {"ASAN_OPTIONS": "detect_leaks=0",
                            "TSAN_OPTIONS": "ignore_noninstrumented_modules=1"}
REPEATABLE = ("--clock", "virtual", "--seed", "7")
PROBE = ("--plugin", BUILD / "lib/libcluster_probe.so")
TRACE = ("--trace", "trace.jsonl")
CASES = ROOT / "tests/conformance/cases"
BAR_SWEEP = ("sweep", ROOT / "examples/bar", "--set", "customers=6", "--set", "waiters=3",
             "--vary", "sociability=0,0.5", "--seeds", "1:3", "--threads", "1")
SMALL_SIZES = {"chameneos": 300, "contract_net": 3, "crowd": 5, "pingpong": 100, "ring": 100,
               "spawn": 60, "beliefs": 2, "counter": 1000, "fib": 10, "intentions": 5,
               "plans": 100, "rules": 1, "hello": 0}


def launcher(transport="shared memory"):
    settings = SETTINGS | TRANSPORTS[transport]
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "--quiet",
            *(word for pair in settings.items() for word in ("--mca", *pair))]


@unittest.skipUnless((BUILD / "lib/conatus/mpi.so").exists(), "built without CONATUS_MPI")
class ClusterTest(CommandTest):
    def setUp(self):
        super().setUp()
        # Two mpiruns that share a temporary folder can remove each other's.
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.environment = ENVIRONMENT | {"TMPDIR": scratch.name}

    def launch(self, command):
        return subprocess.run(command, cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              timeout=200, check=False)

    def mpirun(self, ranks, *arguments, transport="shared memory"):
        return self.launch([*launcher(transport), "-n", str(ranks), CONATUS, *arguments])

    def copy(self, project):
        return shutil.copytree(project, self.folder / project.name)

    def small_benchmark(self, name):
        project = self.copy(ROOT / "tests/bench" / name)
        for path in project.glob("*.asl"):
            path.write_text(re.sub(r"^size\(\d+\)", f"size({SMALL_SIZES[name]})",
                                   path.read_text("utf-8"), flags=re.M), "utf-8")
        return project

    def compare_runs(self, layouts, *arguments):
        """Each (ranks, transport) says and traces what one process does, which is returned."""
        def lines_of(result):
            trace = self.folder / "trace.jsonl"
            traced = trace.read_text("utf-8") if trace.exists() else ""
            trace.unlink(missing_ok=True)
            return f"{result.stdout}|{result.stderr}|{traced}|{result.returncode}".split("\n")

        alone = self.conatus("run", *arguments, *REPEATABLE)
        expected = lines_of(alone)
        self.assertNotEqual(alone.stdout, "", alone.stderr)
        for ranks, transport in layouts:
            with self.subTest(arguments[0], ranks=ranks, transport=transport):
                result = self.mpirun(ranks, "run", *arguments, *REPEATABLE, transport=transport)
                for got, wanted in itertools.zip_longest(lines_of(result), expected):
                    self.assertEqual(got, wanted, result.stderr[-2000:])
        return alone

    def compare_sweeps_of_the_bar(self, layouts):
        def outcome(result):
            self.assertEqual(result.returncode, 0, result.stderr)
            return result.stdout, (self.folder / "bar.csv").read_text("utf-8")

        expected = outcome(self.conatus(*BAR_SWEEP, "--out", "bar.csv"))
        self.assertEqual(len(expected[1].splitlines()), 7)
        for ranks, transport in layouts:
            with self.subTest(ranks=ranks, transport=transport):
                (self.folder / "bar.csv").unlink()
                result = self.mpirun(ranks, *BAR_SWEEP, "--out", "bar.csv", transport=transport)
                self.assertEqual(outcome(result), expected)
