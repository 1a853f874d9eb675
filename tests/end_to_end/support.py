"""Runs the conatus command as a user would."""

import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

CONATUS = os.environ["CONATUS"]
BUILD = Path(CONATUS).parents[1]
ROOT = Path(__file__).resolve().parents[2]
# Sanitizers reserve terabytes of addresses, and are many times slower.
IS_SANITIZED = any(name in Path(CONATUS).read_bytes() for name in (b"__asan_init", b"__tsan_init"))
HAS_JAVA = (BUILD / "lib/conatus/java.so").exists()
HAS_PYTHON = (BUILD / "lib/conatus/python.so").exists()


def cap_memory():
    """For preexec_fn: leaves a process 4 GB of addresses."""
    if IS_SANITIZED:
        # Their frames are several times as large.
        resource.setrlimit(resource.RLIMIT_STACK, (64 << 20, 64 << 20))
    else:
        resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, 4 * 10**9))


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def json_lines(self, name):
        with (self.folder / name).open(encoding="utf-8") as file:
            return [json.loads(line) for line in file]

    def conatus(self, *arguments, **options):
        return subprocess.run([CONATUS, *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=200, check=False, **options)

    def capped(self, *arguments):
        return self.conatus(*arguments, preexec_fn=cap_memory)

    def run_source(self, source, *flags):
        self.write("a.asl", source)
        return self.conatus("run", "a.asl", *flags)

    def statistics(self, result):
        self.assertEqual(result.returncode, 0, result.stderr)
        return {line[:20].strip(): line[20:] for line in result.stderr.splitlines()}

    def peak_bytes(self, result):
        return float(self.statistics(result)["peak process memory"].split()[0]) * 2**20

    def check_projects(self, parent, count):
        """Each project under `parent` prints its expected.out, and nothing on stderr."""
        expected = sorted(parent.glob("*/expected.out"))
        self.assertGreaterEqual(len(expected), count)
        for path in expected:
            with self.subTest(path.parent.name):
                result = self.conatus("run", path.parent, "--strict", "--clock", "virtual")
                self.assertEqual((result.stdout, result.stderr, result.returncode),
                                 (path.read_text(encoding="utf-8"), "", 0))
