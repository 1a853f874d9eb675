from snapshot_worlds import EXAMPLES, CutTest


class ManyCuts(CutTest):
    def test_examples(self):
        for name in EXAMPLES:
            for seed in range(2, 5):
                self.check_example(name, seed, 12)

    def test_random_venues(self):
        for seed in range(10, 40):
            self.check_random_venue(seed, 8)
