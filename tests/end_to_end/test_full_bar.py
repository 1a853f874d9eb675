import subprocess
import sys
import unittest

from support import BUILD, CONATUS, ROOT


class Acceptance(unittest.TestCase):
    def test_every_requirement_holds_on_two_blocks_of_seeds(self):
        for seeds in ("31:60", "1:30"):
            result = subprocess.run([sys.executable, "-B", ROOT / "examples/bar/reproduce.py",
                                     CONATUS, "--seeds", seeds, "--figures", BUILD],
                                    capture_output=True, encoding="utf-8", check=False)
            print(result.stdout)
            self.assertEqual(result.returncode, 0, result.stderr[-2000:])
