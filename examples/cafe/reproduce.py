#!/usr/bin/env python3
"""Prints the seating model's published, measured and required figures."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from reproduction import Table, sweep  # noqa: E402

Event = dict[str, Any]

KINDS = ("example,favourite,inspection,came,sat,went,attention,room_entered,table_voted,"
         "table_reserved,table_lost")

# In the order of study/researcher.asl.
GROUPS = [
    ("One self-conscious guest", "leader: b1 at 3 s"),
    ("Four with a leader", "leader: b2 at 3 s"),
    ("A pair that agrees", "t5 (2); proposal: t5 at 5 s"),
    ("Four that agree in round 2", "b2 (1), t3 (3); proposal: t3 at 8 s"),
    ("A pair that is split", "b2 (1), t5 (1); fallback: t5 at 8 s, attention"),
    ("Four that are split", "b2 (2), t3 (2), t2 (1), t4 (1); fallback: t3 at 14 s, attention"),
]


def study(conatus: Path, experiment: str, count: int = 0, beta: float = 0) -> list[Event]:
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder, "trace.jsonl")
        subprocess.run([conatus, "run", HERE / "study", "--strict", "--clock=virtual", "--seed=1",
                        "--set", f"experiment={experiment}", "--set", f"count={count}",
                        "--set", f"beta={beta}", "--trace", trace, "--trace-kinds", KINDS],
                       check=True, capture_output=True)
        return [json.loads(line) for line in trace.read_text(encoding="utf-8").splitlines()]


def of_kind(events: list[Event], kind: str) -> list[Event]:
    return [event for event in events if event["kind"] == kind]


def add_scores(table: Table, events: list[Event]) -> None:
    score = of_kind(events, "example")[0]["score"]
    table.add("Worked example", "0.16", f"{score:.6f}", "0.164750", abs(score - 0.16475) < 1e-6)
    for size in (1, 2, 4):
        tables = [event["table"] for event in of_kind(events, "favourite") if event["size"] == size]
        central = tables.count("t4")
        table.add(f"Central table chosen, parties of {size}", "perimeter preferred",
                  f"{central} of {len(tables):,}", "under 1%", central < len(tables) / 100)


def add_groups(table: Table, events: list[Event]) -> None:
    for party, (title, expected) in enumerate(GROUPS, 1):
        own = [event for event in events if event.get("party") == party]
        votes = ", ".join(f"{vote['table']} ({vote['approvals']})"
                          for vote in of_kind(own, "table_voted"))
        (choice,) = of_kind(own, "table_reserved")
        story = f"{choice['how']}: {choice['table']} at {choice['t'] - own[0]['t']:g} s"
        story = (votes + "; " if votes else "") + story
        story += ", attention" * len(of_kind(own, "attention"))
        table.add(title, "", story, "as measured" if story == expected else expected,
                  story == expected)
    ways = sorted({choice["how"] for choice in of_kind(events, "table_reserved")})
    table.add("Patterns that run as plans", "leader, proposal", ", ".join(ways), "all three",
              ways == ["fallback", "leader", "proposal"])


def add_decision_times(table: Table, events: list[Event], count: int) -> None:
    entries = {event["party"]: event for event in of_kind(events, "room_entered")}
    choices = of_kind(events, "table_reserved")
    times: dict[int, list[float]] = {size: [] for size in (1, 2, 3, 4)}
    for choice in choices:
        entry = entries[choice["party"]]
        times[entry["size"]].append(choice["t"] - entry["t"])
    means = [statistics.mean(each) for each in times.values()]
    table.add("Mean seconds to choose, parties of 1, 2, 3, 4", "groups are slower",
              ", ".join(f"{mean:.1f}" for mean in means), "groups slower than one alone",
              min(means[1:]) > means[0])
    in_time = sum(time <= 2 + 3 * size for size, each in times.items() for time in each)
    table.add("Uncontested parties within their limit", "", f"{in_time:,} of {count:,}", "all",
              in_time == count)
    ways = Counter(choice["how"] for choice in choices if entries[choice["party"]]["size"] > 1)
    table.add("Random groups that choose by leader, proposal, fallback", "",
              f"{ways['leader']}, {ways['proposal']}, {ways['fallback']}")


def count_faults(events: list[Event]) -> tuple[int, int]:
    """Double bookings, and inspections that found a table held by a party that had gone."""
    chairs: dict[str, str] = {}
    inside: dict[str, int] = {}
    last_exit: dict[int, float] = {}
    double = stale = 0
    for event in events:
        if event["kind"] == "came":
            inside[event["agent"]] = event["party"]
        elif event["kind"] == "sat":
            double += event["chair"] in chairs.values()
            chairs[event["agent"]] = event["chair"]
        elif event["kind"] == "went" and event["agent"] in inside:
            last_exit[inside.pop(event["agent"])] = event["t"]
            chairs.pop(event["agent"], None)
        elif event["kind"] == "inspection":
            stale += any(party not in inside.values() and last_exit[party] < event["t"]
                         for party in event["holders"])
    return double, stale


def add_rush(table: Table, mode: str, events: list[Event], count: int) -> None:
    double, stale = count_faults(events)
    sittings = len(of_kind(events, "sat"))
    inspections = of_kind(events, "inspection")
    title = f"{count:,} arrivals, {mode} mode"
    table.add(f"{title}: chairs double-booked", "walking reserves",
              f"{double} in {sittings:,} sittings", "0", double == 0 and sittings > 0)
    table.add(f"{title}: reservations that outlive their party", "",
              f"{stale} in {len(inspections):,} inspections", "0",
              stale == 0 and not inspections[-1]["holders"])
    endings = Counter(event["why"] for event in of_kind(events, "went"))
    table.add(f"{title}: claims lost; how visits ended", "",
              f"{len(of_kind(events, 'table_lost'))}; "
              + ", ".join(f"{why} {number}" for why, number in sorted(endings.items())))


def add_baseline(table: Table, conatus: Path, runs: int) -> None:
    rows = sweep(conatus, HERE, "--vary", "interval=90,15", "--seeds", f"1:{runs}",
                 "--vary", "pattern=dominance,leader,random")
    for interval, mood in (("90", "quiet"), ("15", "busy")):
        figures = []
        for pattern in ("dominance", "leader", "random"):
            scores = [float(row["mean_affinity"]) for row in rows
                      if (row["interval"], row["pattern"]) == (interval, pattern)]
            error = statistics.stdev(scores) / len(scores) ** 0.5
            figures.append(f"{pattern} {statistics.mean(scores):.3f} ± {error:.3f}")
        table.add(f"Guests' mean F for their table, {mood} café, {runs} runs", "",
                  ", ".join(figures))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path, help="the conatus command")
    parser.add_argument("--quick", action="store_true", help="with a tenth of the samples")
    options = parser.parse_args()
    count = 100 if options.quick else 1000
    table = Table()
    add_scores(table, study(options.conatus, "scores", 10 * count))
    add_groups(table, study(options.conatus, "groups"))
    add_decision_times(table, study(options.conatus, "calm", count), count)
    for mode, beta in (("paper", 0), ("extended", 0.2)):
        add_rush(table, mode, study(options.conatus, "rush", count, beta), count)
    add_baseline(table, options.conatus, count // 10)
    return 1 if table.misses else 0


if __name__ == "__main__":
    sys.exit(main())
