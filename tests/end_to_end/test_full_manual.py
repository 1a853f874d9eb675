from following import Follower
from pages import PAGES, read
from support import CommandTest


class FullManual(CommandTest):
    def test_the_slow_examples_do_what_they_show(self):
        slow = [path for path in PAGES if any("slow" in block.marks for block in read(path).blocks)]
        self.assertTrue(slow)
        for path in slow:
            with self.subTest(path.name):
                Follower(self, runs_slow=True).follow(read(path))
