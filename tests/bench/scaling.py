#!/usr/bin/env python3
"""Measure how conatus scales: with threads, a program's size, idle agents and venues."""

import argparse
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

from building import building

Files = dict[str, str]


class Sample(NamedTuple):
    seconds: float
    mebibytes: float


def one_agent(source: str) -> Files:
    return {"main.mas2j": "MAS m { agents: a; }", "a.asl": source}


def agents(count: int) -> Files:
    return {"main.mas2j": f"MAS m {{ agents: a #{count}; }}",
            "a.asl": "!g(100). +!g(0) <- +done. +!g(N) <- !g(N - 1)."}


def beliefs(count: int) -> Files:
    return one_agent(f"""!g. +!g <- for (.range(I, 1, {count})) {{ +b(I, I mod 97) }};
        for (.range(_, 1, 20) & .range(I, 1, {count})) {{ ?b(I, _) }}.""")


def plans(count: int) -> Files:
    return one_agent("".join(f"+!p({index}, X) <- X = {index}.\n" for index in range(count))
                     + f"!g. +!g <- for (.range(_, 1, 50) & .range(I, 0, {count - 1}))"
                     "{ !p(I, _) }.")


def intentions(count: int) -> Files:
    return one_agent(f"""!g. @g[atomic] +!g <- for (.range(_, 1, {count})) {{ !!work(50) }}.
        +!work(0). +!work(N) <- !work(N - 1).""")


def timers(count: int) -> Files:
    return one_agent(f"""!g. +!g <- for (.range(I, 1, {count})) {{ !!nap(I * 7919 mod 1009, 8) }}.
        +!nap(_, 0). +!nap(Time, N) <- .wait(Time + 1); !nap(Time, N - 1).""")


def events(count: int) -> Files:
    return one_agent(f"""!g(8). +!g(0). +!g(N) <- !fill; !g(N - 1).
        @f[atomic] +!fill <- for (.range(I, 1, {count})) {{ !!note(I) }}. +!note(_).""")


# Each size takes about a second.
GROWTH: list[tuple[Callable[[int], Files], int]] = [
    (agents, 100_000), (beliefs, 200_000), (plans, 15_000), (intentions, 150_000),
    (timers, 100_000), (events, 400_000)]
# What the benchmark's size is multiplied by, or for fib increased by, to last seconds.
ENLARGED = {"crowd": 15, "ring": 6, "pingpong": 6, "chameneos": 6, "contract_net": 6, "counter": 8,
            "rules": 12, "plans": 15, "intentions": 6, "fib": 3, "spawn": 150, "beliefs": 8000}


class Runner:
    def __init__(self, conatus: Path, runs: int) -> None:
        self.conatus = conatus.absolute()
        self.runs = runs
        self.report = ""  # Of the latest run.

    def once(self, folder: str, *flags: str) -> Sample:
        start = time.perf_counter()
        run = subprocess.run([self.conatus, "run", folder, "--strict", "--stats", *flags],
                             capture_output=True, text=True, check=True)
        self.report = run.stderr
        peak = run.stderr.split("peak process memory")[1].split()[0]
        return Sample(time.perf_counter() - start, float(peak))

    def measure(self, *variants: tuple[Files, list[str]]) -> list[Sample]:
        """Medians. The variants take turns, so that a busy spell on the machine hits them all."""
        samples: list[list[Sample]] = [[] for _ in variants]
        for _ in range(self.runs):
            for (files, flags), taken in zip(variants, samples):
                folder = tempfile.mkdtemp()
                try:
                    for name, text in files.items():
                        Path(folder, name).write_text(text, encoding="utf-8")
                    taken.append(self.once(folder, *flags))
                finally:
                    shutil.rmtree(folder)
        return [Sample(statistics.median(each.seconds for each in taken),
                       statistics.median(each.mebibytes for each in taken)) for taken in samples]


def enlarged(name: str, factor: int) -> Files:
    def grow(size: re.Match[str]) -> str:
        return f"size({int(size[1]) + factor if name == 'fib' else int(size[1]) * factor})"

    return {path.name: re.sub(r"^size\((\d+)\)", grow, path.read_text("utf-8"), flags=re.M)
            for path in (Path(__file__).parent / name).iterdir()}


def measure_threads(runner: Runner) -> None:
    for name, factor in ENLARGED.items():
        files = enlarged(name, factor)
        one, two = runner.measure((files, ["--threads=1"]), (files, ["--threads=2"]))
        print(f"{name:<13} 1 thread {one.seconds:.2f} s, 2 threads {two.seconds:.2f} s: "
              f"{one.seconds / two.seconds:.2f} times as fast", flush=True)


def measure_growth(runner: Runner) -> None:
    flags = ["--clock=virtual", "--threads=1", "--limit=backlog=1e7"]
    for make, size in GROWTH:
        small, large = runner.measure((make(size), flags), (make(10 * size), flags))
        print(f"{make.__name__:<13} {size:,} take {small.seconds:.2f} s and "
              f"{small.mebibytes:.0f} MiB; ten times as many take "
              f"{large.seconds / small.seconds:.1f} and {large.mebibytes / small.mebibytes:.1f} "
              "times that", flush=True)


def measure_size(runner: Runner) -> None:
    crowds = [{"main.mas2j": f"MAS m {{ agents: a #{count}; }}", "a.asl": "b(1). !g. +!g."}
              for count in (1, 1_000_000)]
    one, million = runner.measure((crowds[0], []), (crowds[1], []))
    print(f"1,000,000 agents: {million.seconds:.2f} s, "
          f"{(million.mebibytes - one.mebibytes) * 2**20 / 1e6:.0f} bytes each")
    source = "".join(f'item({index}, kind{index % 50}, "name {index}", {index * 7 % 1000}.5).\n'
                     for index in range(120_000)) + "!g. +!g : item(119999, _, N, _) <- .print(N)."
    load, = runner.measure((one_agent(source), []))
    print(f"120,000 beliefs ({len(source) / 1e6:.1f} MB): {load.seconds:.2f} s")


def measure_bar(runner: Runner) -> None:
    here = Path(__file__).parent
    for name, folder in (("bar", here.parents[1] / "examples/bar"), ("hall", here / "hall")):
        samples = [runner.once(str(folder), "--clock=virtual", "--seed=1")
                   for _ in range(runner.runs)]
        seconds = statistics.median(each.seconds for each in samples)
        # Only up to the last hand-over, since little happens after it.
        busy = float(runner.report.split("metric duration =")[1].split()[0])
        print(f"{name:<5} {busy:.0f} simulated seconds in {seconds:.2f} s and "
              f"{samples[0].mebibytes:.0f} MiB: {busy / seconds:.0f} times real time", flush=True)


def measure_building(runner: Runner) -> None:
    seconds = 600
    flags = ["--clock=virtual", "--seed=1", f"--until={seconds}s"]
    sample, = runner.measure((building(rooms=50, jobs=1000), flags))
    jobs = runner.report.split("metric jobs_done =")[1].split()[0]
    print(f"1,000 workers in 50 rooms: {jobs} jobs and {seconds} simulated seconds in "
          f"{sample.seconds:.2f} s and {sample.mebibytes:.0f} MiB: "
          f"{seconds / sample.seconds:.0f} times real time")


def main() -> None:
    parts = {"threads": measure_threads, "growth": measure_growth, "size": measure_size,
             "bar": measure_bar, "building": measure_building}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="default: 3")
    args = parser.parse_args()
    parts[args.part](Runner(args.conatus, args.runs))


if __name__ == "__main__":
    main()
