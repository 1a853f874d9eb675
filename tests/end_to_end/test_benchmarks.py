import unittest

from support import HAS_JAVA, ROOT, CommandTest


class Benchmarks(CommandTest):
    def test_each_prints_its_checksum(self):
        self.check_projects(ROOT / "tests/bench", 13)

    def test_each_of_the_other_shapes_does_too(self):
        self.check_projects(ROOT / "tests/bench/shapes", 11)

    @unittest.skipUnless(HAS_JAVA, "it was built without a JDK")
    def test_and_each_with_java(self):
        self.check_projects(ROOT / "tests/bench/java", 3)
