"""One seed gives the same bytes on Windows as on Linux."""

import shutil
import subprocess
from pathlib import Path

from support import CONATUS, ROOT
from wine import WindowsTest, wine

BAR = ["run", "bar", "--clock=virtual", "--seed=7"]


class Same(WindowsTest):
    def on_both(self, source: Path, *arguments: str) -> list[tuple[bytes, bytes, int]]:
        """Each in a fresh copy of `source` in the same place, since a program may write files."""
        results = []
        for command in ([CONATUS], ["wine", wine().program]):
            copy = self.folder / source.name
            shutil.copytree(source, copy) if source.is_dir() else shutil.copy(source, copy)
            result = subprocess.run([*command, *arguments], cwd=self.folder, input=b"", check=False,
                                    capture_output=True, timeout=600)
            results.append((result.stdout, result.stderr, result.returncode))
            shutil.rmtree(self.folder)
            self.folder.mkdir()
        return results

    def test_every_conformance_case(self) -> None:
        cases = [path for group in ("cases", "virtual")
                 for path in sorted((ROOT / "tests/conformance" / group).iterdir())
                 if path.suffix == ".asl" or (path / "expected.out").exists()]
        self.assertGreater(len(cases), 150)
        for case in cases:
            with self.subTest(case.name):
                linux, windows = self.on_both(case, "run", case.name, "--clock=virtual", "--seed=1")
                self.assertEqual(windows, linux)
                self.assertEqual(linux[2], 0)

    def test_the_bar_and_other_examples_with_their_traces(self) -> None:
        for name in ("bar", "evening", "ward"):
            with self.subTest(name):
                linux, windows = self.on_both(ROOT / "examples" / name, "run", name, "--seed=7",
                                              "--clock=virtual", "--trace=/dev/stdout")
                self.assertGreater(len(linux[0]), 10_000)
                self.assertEqual(windows[1:], linux[1:])
                for ours, theirs in zip(windows[0].split(b"\n"), linux[0].split(b"\n")):
                    self.assertEqual(ours, theirs)
                self.assertEqual(len(windows[0]), len(linux[0]))

    def test_a_snapshot_of_either_goes_on_in_the_other(self) -> None:
        shutil.copytree(ROOT / "examples/bar", self.folder / "bar")

        def on_linux(*arguments: str) -> str:
            return subprocess.run([CONATUS, *arguments], cwd=self.folder, capture_output=True,
                                  check=True, timeout=200).stdout.decode()

        whole = on_linux(*BAR, "--set=account=all")
        for first, second in ((on_linux, self.output), (self.output, on_linux)):
            before = first(*BAR, "--set=account=all", "--until=3m", "--save=bar.snapshot")
            after = second("run", "--restore=bar.snapshot", "--threads=2")
            self.assertTrue(before and after)
            self.assertEqual(before + after, whole)

    def test_a_sweep_writes_the_same_files(self) -> None:
        shutil.copytree(ROOT / "examples/epidemic", self.folder / "model")
        sweep = ["sweep", "model", "--seeds=1:3", "--out=out/r.csv", "--plot=out/r.svg",
                 "--tables=out/tables"]
        written = []
        for command in ([CONATUS], ["wine", wine().program]):
            (self.folder / "out").mkdir()
            subprocess.run([*command, *sweep], cwd=self.folder, capture_output=True, check=True)
            written.append({path.name: path.read_bytes()
                            for path in (self.folder / "out").rglob("*") if path.is_file()})
            shutil.rmtree(self.folder / "out")
        self.assertGreater(len(written[0]), 3)
        self.assertEqual(written[1], written[0])
