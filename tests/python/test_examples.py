import sys
from pathlib import Path

from support import ROOT, call, python

EXAMPLES = ROOT / "examples/python"


def test_the_first_example() -> None:
    assert python(EXAMPLES / "tip/tip.py") == "[{'T': 5}]\n"


def test_a_language_models_answers_are_recorded_and_replayed(tmp_path: Path) -> None:
    script, answers = EXAMPLES / "language_model/consult.py", tmp_path / "answers.json"
    live = python(script, "--record", answers)
    assert live.splitlines() == ["[sommelier] table " + line for line in (
        "1: riesling with the trout", "2: pinot noir with the venison",
        "3: no advice in time, so the house wine with the haggis",
        "4: no advice that we can use, so the house wine with the porridge")]
    assert python(script, "--replay", answers) == live

    recording = answers.read_text(encoding="utf-8")
    answers.write_text(recording.replace("Riesling.", "Pinot noir"), encoding="utf-8")
    assert "1: pinot noir with the trout" in python(script, "--replay", answers)
    answers.write_text(recording.replace("venison", "goose"), encoding="utf-8")
    result = call(sys.executable, "-B", script, "--replay", answers)
    assert result.returncode == 1 and "no answer to: Which wine goes with venison" in result.stderr
    assert "table 2" not in result.stdout
