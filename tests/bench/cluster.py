#!/usr/bin/env python3
"""Measure conatus under mpirun on this machine, and print the tables of docs/cluster.md."""

import argparse
import math
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from scaling import Files, enlarged

TRANSPORTS = {
    "Shared memory": {"btl": "self,vader", "btl_vader_single_copy_mechanism": "none"},
    "TCP on the loopback interface": {"btl": "self,tcp", "btl_tcp_if_include": "lo"},
}
SETTINGS = {"pml": "ob1", "plm": "isolated", "oob_tcp_if_include": "lo"}
BAR = Path(__file__).resolve().parents[2] / "examples/bar"


class Sample(NamedTuple):
    seconds: float  # Of the whole command.
    report: dict[str, str]  # The rows of --stats.

    def number(self, row: str) -> float:
        return float(self.report[row].split()[0])


class Costs(NamedTuple):
    """What a second rank adds, in microseconds."""
    round: float
    turn: float
    message: float


class Runner:
    def __init__(self, conatus: Path, runs: int, scale: float) -> None:
        self.conatus = conatus.absolute()
        self.runs = runs
        self.scale = scale

    def size(self, full: int) -> int:
        return max(2, round(full * self.scale))

    def once(self, ranks: int, files: Files, arguments: list[str],
             transport: str = "Shared memory") -> Sample:
        settings = SETTINGS | TRANSPORTS[transport]
        launcher = ["mpirun", "--allow-run-as-root", "--use-hwthread-cpus", "-n", str(ranks),
                    *(word for pair in settings.items() for word in ("--mca", *pair))]
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            start = time.perf_counter()
            run = subprocess.run([*launcher, str(self.conatus), *arguments, "--threads=1"],
                                 cwd=folder, capture_output=True, text=True, check=True)
            seconds = time.perf_counter() - start
        return Sample(seconds, {line[:20].strip(): line[20:] for line in run.stderr.splitlines()})

    def compare(self, files: Files, arguments: list[str]) -> tuple[float, float]:
        """Median seconds on 1 and 2 ranks. They take turns, so that a busy spell hits both."""
        pairs = [[self.once(ranks, files, arguments).seconds for ranks in (1, 2)]
                 for _ in range(self.runs)]
        one, two = (statistics.median(times) for times in zip(*pairs))
        return one, two

    def microseconds(self, files: Files, transport: str) -> float:
        """How long the run itself takes on 2 ranks, without the start."""
        return 1e6 * statistics.median(self.once(2, files, RUN, transport).number("wall time")
                                       for _ in range(self.runs))


RUN = ["run", ".", "--strict", "--stats", "--clock=virtual", "--seed=1"]


def sleepers(count: int, rounds: int, rank: int) -> Files:
    return {"main.mas2j": f'MAS m {{ agents: a #{count} at "{rank}"; }}',
            "a.asl": f"!g({rounds}). +!g(0). +!g(N) <- .wait(1); !g(N - 1)."}


def letters(rounds: int, rank: int) -> Files:
    """A hundred messages a round, from `rank` to rank 0."""
    return {"main.mas2j": f'MAS m {{ agents: a at "{rank}"; b at "0"; }}',
            "a.asl": f"""!g({rounds}). +!g(0). +!g(N)
                <- for (.range(I, 1, 100)) {{ .send(b, achieve, note(N, I, word)) }};
                   .wait(1); !g(N - 1).""",
            "b.asl": "+!note(_, _, _)."}


def measure_costs(runner: Runner, transport: str) -> Costs:
    """Each is the same work done on rank 1, less that done on rank 0."""
    def added(near: Files, far: Files, rounds: int) -> float:
        return (runner.microseconds(far, transport) - runner.microseconds(near, transport)) / rounds

    rounds = runner.size(30_000)
    a_round = added(sleepers(1, rounds, 0), sleepers(1, rounds, 1), rounds)
    rounds = runner.size(500)
    turn = (added(sleepers(1000, rounds, 0), sleepers(1000, rounds, 1), rounds) - a_round) / 1000
    rounds = runner.size(5000)
    message = (added(letters(rounds, 0), letters(rounds, 1), rounds) - a_round) / 100
    return Costs(a_round, turn, message)


def print_speed(runner: Runner) -> None:
    print("| Work | 1 rank | 2 ranks | Times as fast |\n|---|---|---|---|")
    factor, seeds = runner.size(40), runner.size(12)
    sweep = ["sweep", str(BAR), "--vary=sociability=0,0.5", f"--seeds=1:{seeds}", "--out=r.csv"]
    for name, (one, two) in {
        f"`crowd`, with {factor} times the steps": runner.compare(enlarged("crowd", factor), RUN),
        f"A sweep of the bar, {2 * seeds} runs": runner.compare({}, sweep),
    }.items():
        print(f"| {name} | {one:.2f} s | {two:.2f} s | {one / two:.2f} |", flush=True)


def print_memory(runner: Runner) -> None:
    count = runner.size(1_000_000)
    print(f"\n| Each rank's peak memory, for {count:,} agents | 1 rank | 2 ranks |\n|---|---|---|")
    for name, source in {"Idle": "",
                         "With ten beliefs each": "!g. +!g <- for (.range(I, 1, 10)) { +b(I) }."
                         }.items():
        files = {"main.mas2j": f"MAS m {{ agents: a #{count}; }}", "a.asl": source}
        one, two = (runner.once(ranks, files, RUN) for ranks in (1, 2))
        each = [re.split(", | MiB", two.report[f"rank {rank}"])[2] for rank in (0, 1)]
        print(f"| {name} | {one.number('peak process memory'):.0f} MiB "
              f"| {float(each[0]):.0f} and {float(each[1]):.0f} MiB |", flush=True)


def print_costs(runner: Runner) -> None:
    costs = {transport: measure_costs(runner, transport) for transport in TRANSPORTS}
    print("\n| Transport | A round, *r* | A turn, *t* | A message, *m* |\n|---|---|---|---|")
    for transport, each in costs.items():
        print(f"| {transport} | {each.round:.1f} µs | {each.turn:.2f} µs | {each.message:.2f} µs |")
    print("\n| Work in a round above which 2 ranks pay | 2 agents awake | 1,000 awake "
          "| 1,000 awake, each sending to the other rank |\n|---|---|---|---|")
    for transport, each in costs.items():
        points = (2 * (each.round + awake / 2 * each.turn + crossing * each.message)
                  for awake, crossing in ((2, 0), (1000, 0), (1000, 1000)))
        print(f"| {transport} |", " | ".join(f"{math.ceil(work):,} µs" for work in points), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="take the median of this many")
    parser.add_argument("--scale", type=float, default=1, help="multiply every size by this")
    arguments = parser.parse_args()
    runner = Runner(arguments.conatus, arguments.runs, arguments.scale)
    print_speed(runner)
    print_memory(runner)
    print_costs(runner)


if __name__ == "__main__":
    main()
