"""A system that keeps what it is told."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import conatus

ROOT = Path(__file__).resolve().parents[2]
CONATUS = os.environ["CONATUS"]


class Host(conatus.System):
    def __init__(self, clock: conatus._system.Clock = "virtual", threads: int = 1) -> None:
        super().__init__(clock, seed=1, threads=threads)
        self.lines: list[str] = []
        self.problems: list[str] = []
        self.on_print(lambda agent, line: self.lines.append(line))
        self.on_problem(self.problems.append)

    def add(self, source: str, name: str = "a") -> None:
        self.add_source(f"{name}.asl", source)
        self.add_agent(name, f"{name}.asl")

    def result_of(self, body: str, clauses: str = "") -> str:
        """What an agent prints that runs `body`, or else the error that failed it."""
        self.lines.clear()
        self.add(f"!main. +!main <- {body}; .kill_agent(a). {clauses}\n"
                 '-!main[error(E), error_msg(M)] <- .print(E, ": ", M); .kill_agent(a).')
        self.run()
        return "; ".join(self.lines)


def write(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
    return folder / name


def call(*command: str | Path, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300,
                          check=False)


def python(*arguments: str | Path, folder: Path | None = None) -> str:
    """Its output, which must be all that it says."""
    result = call(sys.executable, "-B", *arguments, folder=folder)
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout
