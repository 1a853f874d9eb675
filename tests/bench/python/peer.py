"""Compares conatus with python-agentspeak:  python peer.py

Both must be importable. Each program has the agents a and b, and a gets the goal `start`. A time is
CPU seconds, from making the system to the end of its run, with parsing and without imports. It is
the median of three runs, and both must print the same number.
"""

import contextlib
import importlib
import io
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import conatus

RUNS = 3
runtime = importlib.import_module("agentspeak.runtime")
actions = importlib.import_module("agentspeak.stdlib").actions


def run_conatus(sources: dict[str, str]) -> None:
    with conatus.System() as system:
        for name, text in sources.items():
            system.add_source(f"{name}.asl", text)
            system.add_agent(name, f"{name}.asl")
        system.run()


def run_peer(sources: dict[str, str]) -> None:
    environment = runtime.Environment()
    for name, text in sources.items():
        file = io.StringIO(text)
        file.name = f"{name}.asl"
        environment.build_agent(file, actions)
    environment.run()


def measure(run: Callable[[dict[str, str]], None], text: str) -> tuple[float, float]:
    """Gives the seconds, and the number that the program has printed."""
    times = []
    for _ in range(RUNS):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            start = time.process_time()
            run({"b": text, "a": text + "!start."})
            times.append(time.process_time() - start)
    return statistics.median(times), float(re.findall(r"[\d.]+", output.getvalue())[-1])


if __name__ == "__main__":
    for path in sorted(Path(__file__).with_name("programs").glob("*.asl")):
        source = path.read_text(encoding="utf-8")
        (ours, result), (theirs, expected) = measure(run_conatus, source), measure(run_peer, source)
        if result != expected:
            raise SystemExit(f"{path.name} gives {result} here, and {expected} there")
        print(f"| `{path.stem}` | {ours:.4f} | {theirs:.2f} | {theirs / ours:.0f} |", flush=True)
