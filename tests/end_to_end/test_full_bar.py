import subprocess
import sys
import unittest

from support import CONATUS, ROOT


class Acceptance(unittest.TestCase):
    def test_every_requirement_holds_on_two_blocks_of_seeds(self):
        for seeds in ("1:30", "31:60"):
            result = subprocess.run([sys.executable, "-B", ROOT / "examples/bar/reproduce.py",
                                     CONATUS, "--seeds", seeds],
                                    capture_output=True, encoding="utf-8", check=False)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr[-2000:])
