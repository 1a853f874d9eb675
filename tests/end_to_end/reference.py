"""Reads and runs the examples of a page that `conatus doc --markdown` wrote."""

import re
import subprocess

from support import CONATUS, ROOT

PRINTS = "// prints: "
ENTRY = re.compile(r"^### `([\w.]+)[^\n]*\n\n(?:[^\n]+\n)+(?:\n- (?:[^\n]+\n)+)?"
                   r"(?:\n```agentspeak\n(.*?)\n```$)?",
                   re.MULTILINE | re.DOTALL)


def entries(page):
    """Each name with its example, which may be empty."""
    return ENTRY.findall(page)


def run_example(test, folder, example, sections=""):
    """Runs it as the reference page says, and compares what it prints with its comments."""
    lines = example.splitlines()
    code = "\n".join(line for line in lines if not line.startswith(PRINTS))
    expected = [line.removeprefix(PRINTS) for line in lines if line.startswith(PRINTS)]
    test.assertTrue(expected, "an example must show a result")
    test.write(f"{folder}/bob.asl", code if code.endswith(".") else f"!go.\n+!go <-\n{code}.")
    test.write(f"{folder}/example.mas2j",
               f"MAS example {{ {sections} parameters: guests = 12; agents: bob; }}")
    if '"examples/' in code:
        (test.folder / folder / "examples").symlink_to(ROOT / "examples")
    result = subprocess.run([CONATUS, "run", ".", "--clock", "virtual", "--seed", "1", "--strict"],
                            cwd=test.folder / folder, capture_output=True, encoding="utf-8",
                            timeout=200, check=False)
    test.assertEqual(result.returncode, 0, result.stderr)
    test.assertEqual([line.removeprefix("[bob] ") for line in result.stdout.splitlines()], expected)
    test.assertRegex(result.stderr, r"\A(metric .*\n)*\Z")
