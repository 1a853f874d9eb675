import subprocess
import sys
import unittest

from support import CONATUS, ROOT


class Seating(unittest.TestCase):
    def test_the_reproduction_meets_every_requirement(self):
        script = ROOT / "examples/cafe/reproduce.py"
        result = subprocess.run([sys.executable, "-B", script, CONATUS],
                                capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
