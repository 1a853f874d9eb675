from support import ROOT, CommandTest
from test_view import needs_viewer
from viewing import Viewer


@needs_viewer
class Watching(CommandTest):
    def test_no_conformance_case_or_example_is_changed(self):
        cases = ROOT / "tests/conformance/cases"
        projects = [*cases.glob("*.asl"), *cases.glob("*/main.mas2j"),
                    *(ROOT / "examples" / name for name in ("bar", "cafe", "clinic", "evening"))]
        self.assertGreater(len(projects), 100)
        for project in projects:
            with self.subTest(project):
                flags = [project, "--clock=virtual", "--seed=3"]
                plain = self.conatus("run", *flags)
                if plain.returncode == 2:
                    continue
                viewer = Viewer(self, "run", *flags, "--view", "--speed=1e9")
                viewer.wait_for_end()
                self.assertEqual(viewer.finish(), (plain.stdout, plain.stderr))
