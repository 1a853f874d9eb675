"""Makes the program of a seed, and runs many programs as the agents of one project."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import minds
import probes
from annotations import annotations
from dice import Dice
from modules import modules
from states import states

TIME_LIMIT_S = 200
THEMES = [probes.actions] * 5 + [probes.relations] * 3 + [probes.collections] \
    + [minds.beliefs] * 3 + [minds.recursion] * 2 + [minds.goals] * 7 \
    + [annotations, modules, states] * 2

# Jason never ends a run by itself, so each agent says when it is idle, and one more ends the run.
REPORT = "+jag_sleeping <- .send(closer,tell,idle)."
CLOSER = """!close.
+!close <- .wait(.count(idle[source(_)],{agents}),8000,_); .wait(1500); .stopMAS.
"""

# Stands among the printed lines where Jason reports a null pointer of its own.
CRASH = "(null pointer)"
CRASH_REPORTS = r"Error in internal action '\.fail_goal.*IntendedMeans.getPlan\(\)"


class Program(NamedTuple):
    seed: int
    theme: str
    sources: dict[str, str]  # By agent.


def generate(seed: int) -> Program:
    dice = Dice(seed)
    name = f"a{seed}"
    if dice.chance(0.05):
        asker, partner = minds.conversation(dice)
        return Program(seed, "conversation",
                       {name: asker.replace(minds.PARTNER, f"b{seed}"), f"b{seed}": partner})
    theme = dice.choice(THEMES)
    return Program(seed, theme.__name__, {name: theme(dice)})


def files_of(programs: list[Program]) -> dict[str, str]:
    sources = {name: text for program in programs for name, text in program.sources.items()}
    files = {f"{name}.asl": f"{text}\n{REPORT}\n" for name, text in sources.items()}
    files["closer.asl"] = CLOSER.format(agents=len(sources))
    files["main.mas2j"] = f"MAS main {{ agents: closer; {'; '.join(sources)}; }}\n"
    return files


def run(command: list[str], files: dict[str, str], folder: Path) -> str:
    """All that the run writes. Jason prints on stderr."""
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    result = subprocess.run([*command, "main.mas2j"], cwd=folder, stdin=subprocess.DEVNULL,
                            capture_output=True, encoding="utf-8", errors="replace",
                            timeout=TIME_LIMIT_S, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} ended with {result.returncode}:\n{result.stderr[:2000]}")
    return result.stdout + result.stderr


def printed(output: str) -> dict[int, list[str]]:
    """By seed, the lines that a program printed itself: first one agent's, then the other's."""
    lines = defaultdict(list)
    found: list[tuple[str, ...]] = re.findall(
        rf"\[([ab])(\d+)\] (?:> (.*)|({CRASH_REPORTS}))", output)
    for _, seed, text, crash in sorted(found, key=lambda line: line[0]):
        lines[int(seed)].append(CRASH if crash else text)
    return lines
