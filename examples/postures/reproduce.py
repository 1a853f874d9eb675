#!/usr/bin/env python3
"""Prints the posture model's acceptance table, and exits with 1 if a row is not met."""

import argparse
import json
import math
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
from reproduction import Table  # noqa: E402

Event = dict[str, Any]

SLIDERS = ("friendliness", "liking", "confidence", "superiority")
TYPES = ("close", "distant", "space_filling", "shrinking", "relaxation", "nervousness")
# The types after 600 steps. The dominant one is first, and the rest are 0.
CASES: dict[str, dict[str, dict[str, float]]] = {
    "a. Mutual liking": {"ada": {"close": 0.666667}, "abe": {"close": 0.533333}},
    "b. Rebuffed": {"bea": {"close": 0.672727}, "bob": {"distant": 0.636364}},
    "c. Both dominant": {"cleo": {"space_filling": 0.866667, "relaxation": 0.26},
                         "carl": {"space_filling": 0.933333, "relaxation": 0.28}},
    "d. Submission": {"dot": {"shrinking": 0.64, "nervousness": 0.192},
                      "dan": {"space_filling": 0.8, "relaxation": 0.24}},
    "e. Drawn to confidence": {"eve": {"relaxation": 0.8, "space_filling": 0.24},
                               "eli": {"close": 0.64}},
    "f. Dislike with rank": {"fay": {"shrinking": 0.68, "distant": 0.6, "nervousness": 0.204},
                             "finn": {"space_filling": 0.8, "distant": 0.7, "relaxation": 0.24}},
}
DAMPED, UNDAMPED = 1.0, 1e-6  # Time constants. The second makes each step reach its target.
BATCH = 250


class Outcome(NamedTuple):
    spread: float
    least: float
    greatest: float
    last: list[float]
    rotations: list[list[float]]
    was_warned_of: bool


def run(conatus: Path, project: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([conatus, "run", project, "--clock=virtual", "--seed=1", "--strict",
                           *flags], check=True, capture_output=True, encoding="utf-8")


def frames_of_example(conatus: Path, is_varied: bool) -> dict[str, list[Event]]:
    """Each agent's posture at steps 0 to 600."""
    with tempfile.TemporaryDirectory() as folder:
        project, trace = Path(folder, "postures"), Path(folder, "trace.jsonl")
        shutil.copytree(HERE, project)
        for profile in [] if is_varied else project.glob("profiles/*.toml"):
            with profile.open("a", encoding="utf-8") as file:
                file.write("[variation]\nenabled = false\n")
        run(conatus, project, f"--trace={trace}", "--set=posture_trace_interval=0.1",
            "--set=seconds=60.05")
        frames: dict[str, list[Event]] = {}
        for event in map(json.loads, trace.read_text(encoding="utf-8").splitlines()):
            if event["kind"] == "posture":
                frames.setdefault(event["agent"], []).append(event)
        return frames


def types_of(frame: Event) -> dict[str, float]:
    return {each["type"]: each["value"] for each in frame["types"]}


def described(name: str, types: dict[str, float]) -> str:
    return f"{name} " + ", ".join(f"{key} {round(value, 6):g}" for key, value in types.items())


def settling_time(frames: list[Event]) -> float:
    last_far = max(index for index, frame in enumerate(frames) for axis in ("affiliation", "status")
                   if abs(frame[axis] - frames[-1][axis]) > 0.01)
    return float(frames[last_far + 1]["t"])


def degrees_apart(varied: list[Event], still: list[Event]) -> float:
    """The furthest that variation takes any joint from where it would otherwise be."""
    closest = min(abs(sum(p * q for p, q in zip(joint["rotation"], unmoved["rotation"])))
                  for one, other in zip(varied, still)
                  for joint, unmoved in zip(one["joints"], other["joints"]))
    return math.degrees(2 * math.acos(min(closest, 1)))


def check_cases(table: Table, frames: dict[str, list[Event]]) -> None:
    for case, people in CASES.items():
        shown, is_met = [], True
        for name, wanted in people.items():
            frame = frames[name][600]
            types = types_of(frame)
            is_met &= frame["dominant"] == next(iter(wanted))
            is_met &= all(abs(types.get(key, 0) - wanted.get(key, 0)) <= 1e-6 for key in TYPES)
            shown.append(described(name, dict(sorted(types.items(), key=lambda each: -each[1]))))
        table.add(case, "figure 2", "; ".join(shown),
                  "; ".join(described(*each) for each in people.items()), is_met)
    times = [max(settling_time(frames[name]) for name in people) for people in CASES.values()]
    table.add("Their attitudes stay within 0.01 of final", "",
              f"after {min(times):.1f} to {max(times):.1f} s", "within 12 s", max(times) <= 12)


def check_variation(table: Table, varied: dict[str, list[Event]],
                    still: dict[str, list[Event]]) -> None:
    least = min(degrees_apart(varied[name], still[name]) for name in varied)
    differing = sum(one["types"] != other["types"] for name in varied
                    for one, other in zip(varied[name], still[name], strict=True))
    table.add("Variation over 60 s", "posture shifts, meaning stays",
              f"every figure moves a joint {least:.1f}° or more; types differ in "
              f"{differing} frames", "joints move; types equal", least > 1 and differing == 0)


def random_profile(stream: random.Random, weight: float, gain: float, time_constant: float) -> str:
    def values(names: tuple[str, ...], low: float, high: float) -> str:
        return "{" + ", ".join(f"{name} = {stream.uniform(low, high)}" for name in names) + "}"

    return (f"version = 1\ntime_constant = {time_constant}\nsliders = {values(SLIDERS, -1, 1)}\n"
            f"affiliation.other = {values(TYPES, -weight, weight)}\n"
            f"status.other = {values(TYPES, -weight, weight)}\ngains = {values(TYPES, 0, gain)}\n")


def run_batch(conatus: Path, pairs: list[list[str]]) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(HERE / "probe.asl", folder)
        agents = ""
        for number, profiles in enumerate(pairs):
            for side, profile in zip("ab", profiles):
                (folder / f"{side}{number}.toml").write_text(profile, encoding="utf-8")
            agents += f'a{number} probe.asl [goals="watch({number}, b{number})"]; '
            agents += f"b{number} probe.asl;\n"
        (folder / "pairs.mas2j").write_text(f"MAS pairs {{ agents: {agents} }}", encoding="utf-8")
        result = run(conatus, folder)
    warned = re.findall(r"the posture loop of (\w+)", result.stderr)
    rows = sorted(json.loads(line.split(" ", 1)[1]) for line in result.stdout.splitlines())
    if len(rows) != len(pairs):
        raise RuntimeError(f"{len(rows)} of {len(pairs)} pairs reported")
    return [Outcome._make([*row, f"a{number}" in warned]) for number, *row in rows]


def run_random_pairs(conatus: Path, count: int, weight: float, gain: float, time_constant: float,
                     is_swapped: bool = False) -> list[Outcome]:
    stream = random.Random(1)
    pairs = [[random_profile(stream, weight, gain, time_constant) for _ in "ab"]
             for _ in range(count)]
    if is_swapped:
        pairs = [pair[::-1] for pair in pairs]
    return [outcome for start in range(0, count, BATCH)
            for outcome in run_batch(conatus, pairs[start:start + BATCH])]


def unsettled(outcomes: list[Outcome]) -> int:
    return sum(outcome.spread > 0.001 for outcome in outcomes)


def check_random_pairs(table: Table, conatus: Path, count: int) -> None:
    outcomes = run_random_pairs(conatus, count, 0.5, 1, DAMPED)
    safe = [outcome for outcome in outcomes if not outcome.was_warned_of]
    table.add("Unsettled, W = 0.5, G = 1", "",
              f"{unsettled(outcomes)} of {count}; {unsettled(safe)} of the {len(safe)} with loop "
              "gain < 1", "none with loop gain < 1", bool(safe) and unsettled(safe) == 0)
    for gain, least, most in ((1, 0.15, 0.02), (2, 0.30, 0.05)):
        direct = run_random_pairs(conatus, count, 2, gain, UNDAMPED)
        damped = run_random_pairs(conatus, count, 2, gain, DAMPED)
        before, after = unsettled(direct) / count, unsettled(damped) / count
        table.add(f"Unsettled, W = 2, G = {gain}", "", f"{before:.1%} at η = 1; {after:.1%} damped",
                  f"≥ {least:.0%}; ≤ {most:.0%}", before >= least and after <= most)
        outcomes += direct + damped

    low, high = min(each.least for each in outcomes), max(each.greatest for each in outcomes)
    table.add("Range of types", "0 to 1", f"{low:g} to {high:g}", "0 to 1", low >= 0 and high <= 1)
    error = max(abs(math.hypot(*turn) - 1) for each in outcomes for turn in each.rotations)
    table.add("Quaternions' distance from unit length", "", f"{error:.0e}", "≤ 1e-06",
              error <= 1e-6)
    swapped = run_random_pairs(conatus, count, 2, 2, DAMPED, is_swapped=True)
    same = sum(one.last == other.last[6:] + other.last[:6] for one, other in zip(damped, swapped))
    table.add("Swapping A and B swaps the results, W = 2, G = 2", "",
              f"exactly, in {same} of {count}", "always", same == count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conatus", type=Path, default=HERE.parents[1] / "build/bin/conatus")
    parser.add_argument("--pairs", type=int, default=5000, help="synthetic pairs for each row")
    arguments = parser.parse_args()
    if arguments.pairs < 1:
        parser.error("--pairs needs a number from 1 up")
    table = Table()
    varied = frames_of_example(arguments.conatus, is_varied=True)
    check_cases(table, varied)
    check_variation(table, varied, frames_of_example(arguments.conatus, is_varied=False))
    check_random_pairs(table, arguments.conatus, arguments.pairs)
    return 1 if table.misses else 0


if __name__ == "__main__":
    sys.exit(main())
