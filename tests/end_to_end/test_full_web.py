"""docs/web.md is true of the package that `./dev web` has built."""

from following import Follower
from pages import read
from support import BUILD, ROOT, CommandTest


class WebManual(CommandTest):
    def test_each_example_does_what_the_page_shows(self) -> None:
        (self.folder / "node_modules").mkdir()
        (self.folder / "node_modules/conatus").symlink_to(BUILD / "web")
        Follower(self).follow(read(ROOT / "docs/web.md"))
