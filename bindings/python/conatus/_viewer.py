"""The viewer as one page, which needs no server and so works in any notebook."""

import html
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from ._core import Error


@dataclass(frozen=True)
class Page:
    """A replay of a run. As the value of a notebook's cell, it shows there."""

    html: str = field(repr=False)
    height: int = 600

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        return (f'<iframe title="conatus viewer" sandbox="allow-scripts" allow="fullscreen" '
                f'style="width: 100%; height: {self.height:d}px; border: 0" '
                f'srcdoc="{html.escape(self.html)}"></iframe>')


def page_of(trace: str, height: int) -> Page:
    import subprocess  # Both are slow to import.
    import tempfile

    # The command takes over its process's signals, so it needs one of its own.
    package_folder = str(Path(__file__).parents[1])
    start = ("import sys; sys.path.insert(0, sys.argv.pop(1)); "
             "from conatus.__main__ import main; sys.exit(main())")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "run.jsonl").write_text(trace, encoding="utf-8")
        command = subprocess.run(
            [sys.executable, "-c", start, package_folder, "view", "run.jsonl", "--export=run.html"],
            cwd=folder, capture_output=True, encoding="utf-8", check=False)
        if command.returncode != 0:
            raise Error(command.stderr.removeprefix("error: ").strip())
        return Page(Path(folder, "run.html").read_text(encoding="utf-8"), height)
