"""What the scripts that reproduce published results have in common."""

import csv
import subprocess
import tempfile
from pathlib import Path

Row = dict[str, str]


def sweep(conatus: Path, project: Path, *arguments: str) -> list[Row]:
    """The rows of `conatus sweep`, which must succeed."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "runs.csv")
        subprocess.run([conatus, "sweep", project, "--strict", "--out", out, *arguments],
                       check=True, stdout=subprocess.DEVNULL)
        with out.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


class Table:
    """Prints published, measured and required values side by side, as Markdown."""

    def __init__(self) -> None:
        self.misses = 0
        print("| Quantity | Published | Measured | Required | Met |\n|---|---|---|---|---|")

    def add(self, quantity: str, published: str, measured: str, required: str = "",
            is_met: bool = True) -> None:
        """A row that requires nothing is only reported."""
        self.misses += not is_met
        verdict = "" if not required else "yes" if is_met else "**no**"
        print(f"| {quantity} | {published} | {measured} | {required} | {verdict} |", flush=True)
