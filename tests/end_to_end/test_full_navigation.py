import unittest

import test_navigation


class FullNavigation(unittest.TestCase):
    def test_every_requirement_holds_over_ten_data_sets(self):
        result = test_navigation.reproduce()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertEqual(result.stdout.count("| yes |"), 18)
