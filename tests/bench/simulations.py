#!/usr/bin/env python3
"""Times examples/schelling, epidemic and flock beside the same models in Mesa 3.

Times are processor seconds, the median over the seeds. Ours are of the whole command, on one
thread. Mesa's leave out starting Python and importing Mesa. Mesa's models run as they come, and
then trimmed as mesa_models.py says; its flock has nothing to trim.
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
# Schelling's model runs until all are content, and the epidemic until it is over.
SIZES = {"schelling": {"residents": 10000.0}, "epidemic": {"people": 10000.0},
         "flock": {"boids": 10000.0, "ticks": 5.0}}


def run_mesa(python: Path, name: str, changes: dict[str, float], seeds: int
             ) -> list[dict[str, float]]:
    project = (EXAMPLES / name / f"{name}.mas2j").read_text("utf-8")
    settings = dict(re.findall(r"^ +(\w+) = ([\d.]+)", project, re.M)) | changes
    command = [str(python), str(HERE / "mesa_models.py"), name, "1", str(seeds),
               *(f"{key}={value}" for key, value in settings.items())]
    # Idle threads of NumPy would count as Mesa's time.
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=one_thread).stdout
    return [json.loads(line) for line in output.splitlines()]


def time_mesa(python: Path, name: str, seeds: int, is_trimmed: bool) -> float:
    runs = run_mesa(python, name, SIZES[name] | {"trimmed": float(is_trimmed)}, seeds)
    return statistics.median(run["building"] + run["stepping"] for run in runs)


def time_conatus(program: Path, name: str, seed: int) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    subprocess.run([str(program), "run", str(EXAMPLES / name), "--clock=virtual", "--threads=1",
                    "--strict", f"--seed={seed}",
                    *(f"--set={key}={value}" for key, value in SIZES[name].items())],
                   capture_output=True, check=True)
    return used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path)
    parser.add_argument("python", type=Path, help="one that has Mesa 3")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    print("| Model | conatus | Mesa | Times as fast | Mesa trimmed | Times as fast |\n"
          "|---|--:|--:|--:|--:|--:|")
    for name in SIZES:
        shipped = time_mesa(arguments.python, name, arguments.seeds, False)
        trimmed = (shipped if name == "flock"
                   else time_mesa(arguments.python, name, arguments.seeds, True))
        ours = statistics.median(time_conatus(arguments.conatus, name, seed + 1)
                                 for seed in range(arguments.seeds))
        print(f"| `{name}` | {ours:.3f} s | {shipped:.2f} s | {shipped / ours:.1f} | "
              f"{trimmed:.2f} s | {trimmed / ours:.1f} |", flush=True)


if __name__ == "__main__":
    main()
