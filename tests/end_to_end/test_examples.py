from support import ROOT, CommandTest


class Examples(CommandTest):
    def test_each_prints_what_it_should(self):
        self.check_projects(ROOT / "examples", 3)
