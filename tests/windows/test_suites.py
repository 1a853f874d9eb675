"""Runs end-to-end suites of the Linux program on the one for Windows."""

import os
import subprocess
import sys
import unittest

from support import ROOT
from wine import wine

SUITES = ("test_testing", "test_tables.OfARun", "test_tables.OfASweep",
          "test_metrics", "test_command.Check")


class Suites(unittest.TestCase):
    def test_each_passes_under_wine(self) -> None:
        launcher = str(wine().launcher)
        for suite in SUITES:
            with self.subTest(suite):
                result = subprocess.run([sys.executable, "-B", "-m", "unittest", suite], input="",
                                        cwd=ROOT / "tests/end_to_end", capture_output=True,
                                        env={**os.environ, "CONATUS": launcher}, text=True,
                                        check=False)
                self.assertEqual(result.returncode, 0, result.stderr)
