import re

import nbclient
import nbformat

from support import ROOT


def test_the_tutorial_runs_and_shows_what_it_says() -> None:
    path = ROOT / "examples/python/tutorial.ipynb"
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    tip, menu, brewing, visits, sweep, branch, viewer = (
        "".join(output.get("text") or "".join(output["data"].values()) for output in cell.outputs)
        for cell in notebook.cells if cell.cell_type == "code")
    assert tip == "[{'T': 5}]"
    assert menu.startswith("[bob] a cider, please\n")
    assert brewing.startswith("10 cups in ")
    assert "<table" in visits and "<th>wait</th>" in visits
    assert "40/40 runs" in sweep
    waits = [float(each) for each in re.findall(r"^\d +([\d.]+)$", sweep, re.MULTILINE)]
    assert len(waits) == 4 and waits == sorted(waits, reverse=True)
    alone, helped = map(int, re.findall(r"\d+", branch))
    assert alone > helped >= 60
    assert "<iframe" in viewer and "waiter1" in viewer
