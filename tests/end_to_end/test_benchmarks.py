from support import ROOT, CommandTest


class Benchmarks(CommandTest):
    def test_each_prints_its_checksum(self):
        self.check_projects(ROOT / "tests/bench", 13)

    def test_each_of_the_other_shapes_does_too(self):
        self.check_projects(ROOT / "tests/bench/shapes", 11)
