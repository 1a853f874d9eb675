import subprocess
import sys

from support import CONATUS, ROOT, CommandTest


class FullPosture(CommandTest):
    def test_the_acceptance_table_holds(self):
        result = subprocess.run([sys.executable, "-B", ROOT / "examples/postures/reproduce.py",
                                 "--conatus", CONATUS], capture_output=True, encoding="utf-8",
                                check=False)
        self.assertEqual((result.returncode, result.stdout.count("| yes |")), (0, 14),
                         result.stdout + result.stderr)
        self.assertIn("of the 4991 with loop gain < 1", result.stdout)
