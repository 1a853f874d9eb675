#!/usr/bin/env python3
"""Repeat the experiments of "Animating groups of Socially Intelligent Agents" on the bar."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from reproduction import Row, Table, sweep  # noqa: E402

SOCIABILITIES = (0, 0.1, 0.2, 0.3, 0.5, 1)
FRIENDSHIPS = (1, 0.75, 0.5, 0.25)
TEAMS = (2, 4, 6, 8, 10)


def mean(rows: list[Row], metric: str, **where: object) -> float:
    return statistics.fmean(float(row[metric]) for row in rows
                            if all(row[name] == str(value) for name, value in where.items()))


def listed(*values: object, digits: int = 2) -> str:
    return ", ".join(f"{each:.{digits}f}" for each in values)


def falls(*values: float) -> bool:
    return all(one > other for one, other in zip(values, values[1:]))


class Experiments:
    def __init__(self, conatus: Path, seeds: str, figures: Path | None) -> None:
        self.conatus = conatus
        self.seeds = seeds
        self.figures = figures
        self.table = Table()

    def sweep(self, arguments: str, figure: str = "") -> list[Row]:
        drawing = []
        if figure and self.figures:
            drawing = ["--show", figure, "--plot", str(self.figures / f"bar_{figure}.svg")]
        return sweep(self.conatus, HERE, "--seeds", self.seeds, *arguments.split(), *drawing)

    def throughput(self) -> None:
        alone = mean(self.sweep("--set waiters=1"), "throughput")
        self.table.add("Throughput, one waiter", "", listed(alone), "0.93 to 1.02",
                       0.93 <= alone <= 1.02)
        rows = self.sweep("--vary waiters=2:10:2 --vary auctions=true,false --vary sociability=0,1",
                          "throughput")
        elitist, selfish, social = (
            [mean(rows, "throughput", waiters=team, auctions=auctions, sociability=sociability)
             for team in TEAMS]
            for auctions, sociability in (("true", 0), ("false", 0), ("true", 1)))
        over_selfish = [one - other for one, other in zip(elitist, selfish)]
        over_social = [one - other for one, other in zip(elitist, social)]
        self.table.add("Throughput: elitist, self-interested, social", "elitist best",
                       listed(elitist[-1], selfish[-1], social[-1]),
                       "elitist ≥ 0.78, leading by ≥ 0.2 and ≥ 0.3",
                       elitist[-1] >= 0.78 and over_selfish[-1] >= 0.2 and over_social[-1] >= 0.3)
        self.table.add("Lead over self-interested, N = 2, 4, 6, 8, 10", "grows",
                       listed(*over_selfish), "rises over 2, 6, 10", falls(*over_selfish[::-2]))
        self.table.add("Lead over social, the same N", "", listed(*over_social),
                       "larger at 10 than at 2", over_social[-1] > over_social[0])

    def division_of_work(self, rows: list[Row]) -> None:
        balance, special, wait, use, chat = (
            [mean(rows, metric, friendship=1, sociability=each) for each in (0, 1)]
            for metric in ("max_balance", "specialisation", "mean_wait", "mean_use", "chat_share"))
        add = self.table.add
        add("Largest Balance, S = 0, 1", "28, 4", listed(*balance, digits=1), "≥ 10, ≤ 4",
            balance[0] >= 10 and balance[1] <= 4)
        others = self.sweep("--set sociability=1 --vary weights=printed,none")
        printed, plain = (mean(others, "max_balance", weights=each) for each in ("printed", "none"))
        add("The same, S = 1, printed weights", "", listed(printed, digits=1),
            "≥ twice the default's", printed >= 2 * balance[1])
        add("The same, S = 1, no weights", "", listed(plain, digits=1))
        add("Specialisation, S = 0, 1", "0.32, 0.064", listed(*special, digits=3),
            "≥ 0.12, ≤ 0.07", special[0] >= 0.12 and special[1] <= 0.07)
        add("Mean T_wait, S = 0, 1", "3.1, 32.9", listed(*wait, digits=0), "ratio ≥ 2",
            wait[1] >= 2 * wait[0])
        add("Mean T_use, S = 0, 1", "27, 54", listed(*use, digits=0), "ratio ≥ 1.3",
            use[1] >= 1.3 * use[0])
        add("Chat share, S = 0, 1", "", listed(*chat))
        as_printed = self.sweep("--set sociability=0 --set give_utility=printed")
        add("Elitist Throughput, printed eq. 7", "", listed(mean(as_printed, "throughput")))

    def animation(self) -> None:
        rows = self.sweep(f"--vary sociability={','.join(map(str, SOCIABILITIES))} "
                          f"--vary friendship={','.join(map(str, FRIENDSHIPS))}", "animation")
        self.division_of_work(rows)
        grid = {friendship: {each: mean(rows, "animation", friendship=friendship, sociability=each)
                             for each in SOCIABILITIES} for friendship in FRIENDSHIPS}
        for friendship, line in grid.items():
            self.table.add(f"Animation, f = {friendship}, S = 0, 0.1, 0.2, 0.3, 0.5, 1", "",
                           listed(*line.values()), "falls over 0, 0.2, 0.5, 1",
                           falls(line[0], line[0.2], line[0.5], line[1]))
        line = grid[1]
        self.table.add("Animation, f = 1, S = 0, 0.5", "", listed(line[0], line[0.5]),
                       "> 1.1, < 0.9", line[0] > 1.1 and line[0.5] < 0.9)
        self.table.add("Animation, f = 1, S = 0.1, 0.2, 0.3", "0.9 to 1.1",
                       listed(line[0.1], line[0.2], line[0.3]), "within 0.15, 0.1, 0.15 of 1",
                       all(abs(line[each] - 1) <= band
                           for each, band in ((0.1, 0.15), (0.2, 0.1), (0.3, 0.15))))
        gap = grid[0.25][1] - line[1]
        self.table.add("Animation at S = 1, f = 0.25 less f = 1", "", listed(gap, digits=3),
                       "≥ 0.06", gap >= 0.06)

    def self_regulation(self) -> None:
        rows = self.sweep("--set customers=500 --set self_regulation=true --vary sociability=0,1")
        steady = [mean(rows, "steady_animation", sociability=each) for each in (0, 1)]
        self.table.add("Self-regulated Animation, from S = 0, 1", "", listed(*steady),
                       "0.9 to 1.1", all(0.9 <= each <= 1.1 for each in steady))

    def seven_waiters(self) -> None:
        rows = self.sweep("--set waiters=7 --set customers=16 --set consume_time=120 "
                          "--vary sociability=0,1")
        apart, together = (mean(rows, "classmate_share", sociability=each) for each in (0, 1))
        self.table.add("Seven waiters: table-mates of one class, S = 0, 1", "",
                       listed(apart, together), "≤ 0.4, ≥ 0.95", apart <= 0.4 and together >= 0.95)

    def two_waiters(self) -> None:
        first = int(self.seeds.split(":")[0])
        missing = missing_from_script(trace_scene(self.conatus, first, True))
        self.table.add("Two waiters, forced: pass, keep, chat, queue, told, double carry", "all",
                       "lacks " + ", ".join(missing) if missing else "all", "all", not missing)
        runs = [features(trace_scene(self.conatus, first + run, False)) for run in range(100)]
        counts = [sum(each) for each in zip(*runs)]
        self.table.add("Two waiters, of 100 runs: a pass, a queue, a chat, a double carry", "",
                       listed(*counts, digits=0), "each in some", all(counts))


Event = dict[str, Any]


def trace_scene(conatus: Path, seed: int, is_forced: bool) -> list[Event]:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "scene.jsonl"
        subprocess.run([conatus, "run", HERE / "scenes/two_waiters.mas2j", "--clock=virtual",
                        "--strict", f"--seed={seed}", f"--set=forced={str(is_forced).lower()}",
                        "--trace", trace, "--trace-kinds=auction,utterance,world"],
                       check=True, capture_output=True)
        return [json.loads(line) for line in trace.read_text(encoding="utf-8").splitlines()]


def states_of_the_world(events: list[Event]) -> list[set[str]]:
    """The facts that hold at the end of each instant."""
    facts: set[str] = set()
    by_time = {}
    for event in events:
        if event["kind"] == "world":
            (facts.add if event["holds"] else facts.discard)(event["fact"])
            by_time[event["t"]] = set(facts)
    return list(by_time.values())


def carried(facts: set[str], waiter: str) -> list[str]:
    return sorted(fact.split(",")[1] for fact in facts
                  if fact.startswith("in(") and fact.endswith(f",{waiter})"))


def features(events: list[Event]) -> list[bool]:
    states = states_of_the_world(events)
    return [any(each["kind"] == "auction" and each["winner"] != each["agent"] for each in events),
            any(fact.startswith("queue(grill,[w") for facts in states for fact in facts),
            any("chat(waiter1,waiter2)" in facts for facts in states),
            any(len(carried(facts, waiter)) == 2
                for facts in states for waiter in ("waiter1", "waiter2"))]


def missing_from_script(events: list[Event]) -> list[str]:
    states = states_of_the_world(events)
    uses = {each["task"].split(",")[1]: (each["agent"], each["winner"])
            for each in events if each["kind"] == "auction" and each["task"].startswith("use")}
    script = {
        "pass": uses["customer2"] == ("waiter2", "waiter1"),
        "keep": uses["customer3"] == ("waiter2", "waiter2"),
        "chat": any("chat(waiter2,waiter1)" in facts for facts in states),
        "queue": any("queue(grill,[waiter2])" in facts for facts in states),
        "told": any(each["kind"] == "utterance" and each["hearer"] == "waiter2"
                    and each["words"] == "The sandwich for customer2 is ready." for each in events),
        "double carry": any(carried(facts, "waiter2") == ["customer2", "customer3"]
                            for facts in states)}
    return [name for name, has_happened in script.items() if not has_happened]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path)
    parser.add_argument("--seeds", default="1:30", metavar="FROM:TO")
    parser.add_argument("--figures", type=Path, metavar="FOLDER", help="draw the two figures there")
    args = parser.parse_args()
    experiments = Experiments(args.conatus, args.seeds, args.figures)
    experiments.throughput()
    experiments.animation()
    experiments.self_regulation()
    experiments.two_waiters()
    experiments.seven_waiters()
    return 1 if experiments.table.misses else 0


if __name__ == "__main__":
    sys.exit(main())
