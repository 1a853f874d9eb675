"""Runs plans among the sample files of tests/formats."""

import shutil

from support import ROOT, CommandTest

SAMPLES = ROOT / "tests/formats"
# How a plan opens each file, except the world's.
OPENINGS = {
    "seating/version1.toml": 'seating.open(cafe, "seating/version1.toml")',
    "posture/profile_version1.toml": 'posture.load("posture/profile_version1.toml")',
    "posture/repertoire_version1.toml": 'posture.load("posture/profile_version1.toml")',
    "navigation/clone_version1.toml": 'navigation.load("navigation/clone_version1.toml", _)',
}
WORLD = 'environment: world("world/version1.toml") parameters: guests = 2;'


class SampleTest(CommandTest):
    """Runs bob, with ann beside him, in a copy of the samples."""

    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES, self.folder, dirs_exist_ok=True)
        self.write("ann.asl", '!go. +!go <- posture.load("conatus/posture/profile.toml").')
        self.write("m.mas2j", f'MAS m {{ {WORLD} agents: ann; bob; aslSourcePath: "posture"; }}')

    def run_bob(self, source, *flags):
        self.write("bob.asl", source)
        return self.capped("run", "m.mas2j", "--clock=virtual", "--seed=1", *flags)

    def printed(self, body, *flags):
        """With the kind and message of an error as the last line."""
        result = self.run_bob(f"""!go. +!go <- {body}.
            -!go[error(E), error_msg(M)] <- .print(E, ": ", M).""", *flags)
        self.assertEqual(result.returncode, 0, result.stderr[:2000])
        return [line.removeprefix("[bob] ") for line in result.stdout.splitlines()]

    def changed(self, name, old, new):
        text = (SAMPLES / name).read_text("utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))
