#!/usr/bin/env python3
"""Repeat the evaluation of "Virtual Clones: Data-Driven Social Navigation" on synthetic data."""

import argparse
import bisect
import csv
import itertools
import math
import statistics
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from demonstrators import STYLES, Demonstrator, Start, write_recordings  # noqa: E402
from reproduction import Table, sweep  # noqa: E402

Track = list[tuple[float, float]]
Triple = tuple[float, float, float]

ANGLES = range(-160, 161, 40)
STARTS = [Start(*each) for each in itertools.product((5, 7.5, 10, 12.5), ANGLES, ANGLES)]
COMPARED_STARTS = range(0, len(STARTS), 5)
COMPARED_POINTS = 50

PAPER = "guards=false rounds=0"
GUARDS = "rounds=0"
FULL = "rounds=5"
QUANTISED = "rounds=1 quantise=true"
PRINTED = f"{PAPER} printed_metric=true"
OBSTACLES = f"{FULL} scene=obstacles"
MOVING = f"{FULL} scene=moving"


@dataclass(frozen=True)
class Figure:
    """A percentage for each style: of the runs, or for samples_kept of the samples."""

    name: str
    settings: str
    metric: str = "arrived"
    published: str = ""
    least: Triple | None = None
    most: Triple | None = None
    is_quick: bool = False


FIGURES = (
    Figure("Arrivals: paper mode", PAPER, published="88, 92, 70", least=(85, 85, 65),
           is_quick=True),
    Figure("Arrivals: paper mode, one round", "guards=false rounds=1", published="100"),
    Figure("Arrivals: paper mode, five rounds", "guards=false rounds=5", least=(94, 94, 88)),
    Figure("Arrivals: guards only", GUARDS, least=(99, 99, 92), is_quick=True),
    Figure("Arrivals: full", FULL, least=(99, 99, 97)),
    Figure("Arrivals: guards, one round, quantised", QUANTISED, least=(97, 97, 90), is_quick=True),
    Figure("Arrivals: full, obstacles", OBSTACLES, least=(95, 95, 90)),
    Figure("Arrivals: full, moving target", MOVING, least=(95, 60, 90)),
    Figure("Arrivals without intruding: printed metric, paper mode", PRINTED, "arrived_politely",
           most=(10, 10, 50)),
    Figure("Intrusions: paper mode", PAPER, "intruded", is_quick=True),
    Figure("Intrusions: guards only", GUARDS, "intruded", is_quick=True),
    Figure("Intrusions: full", FULL, "intruded", most=(3, 3, 3)),
    Figure("Intrusions: guards, one round, quantised", QUANTISED, "intruded", is_quick=True),
    Figure("Intrusions: full, obstacles", OBSTACLES, "intruded"),
    Figure("Intrusions: full, moving target", MOVING, "intruded"),
    Figure("Intrusions: printed metric, paper mode", PRINTED, "intruded"),
    Figure("Samples that quantisation keeps: of the recordings", f"{GUARDS} quantise=true",
           "samples_kept", most=(50, 50, 50)),
    Figure("Samples that quantisation keeps: after one round", QUANTISED, "samples_kept",
           most=(50, 50, 50), is_quick=True),
    Figure("Runs that enter an obstacle", OBSTACLES, "collided", most=(0, 0, 0)),
    Figure("The same without avoidance", f"{OBSTACLES} avoidance=false", "collided"),
)


def resampled(track: Track) -> Track:
    """Points equally spaced along its length."""
    lengths = [0.0, *itertools.accumulate(map(math.dist, track, track[1:]))]
    points = []
    for number in range(COMPARED_POINTS - 1):
        length = lengths[-1] * number / (COMPARED_POINTS - 1)
        after = bisect.bisect_right(lengths, length)
        share = (length - lengths[after - 1]) / (lengths[after] - lengths[after - 1])
        (x, y), (next_x, next_y) = track[after - 1], track[after]
        points.append((x + share * (next_x - x), y + share * (next_y - y)))
    return [*points, track[-1]]


def clone_tracks(paths: Path) -> dict[int, Track]:
    """Those that arrived, by their start."""
    tracks: dict[int, Track] = defaultdict(list)
    with paths.open(encoding="utf-8", newline="") as file:
        next(file)  # The title.
        for row in csv.DictReader(file):
            if row["arrived"] == "true" and int(row["trajectory"]) in COMPARED_STARTS:
                tracks[int(row["trajectory"])].append((float(row["x"]), float(row["y"])))
    return {start: resampled(track) for start, track in tracks.items()}


def fresh_tracks(style: str, seed: int) -> dict[int, Track]:
    demonstrator = Demonstrator(STYLES[style], f"fresh {style} {seed}")
    return {start: resampled([(frame.x, frame.y) for frame in frames])
            for start in COMPARED_STARTS if (frames := demonstrator.attempt(STARTS[start]))}


def separation(ones: dict[int, Track], others: dict[int, Track]) -> float:
    return statistics.fmean(distance for start in ones if start in others
                            for distance in map(math.dist, ones[start], others[start]))


class Experiment:
    """Holds a value for each data set."""

    def __init__(self, conatus: Path, figures: list[Figure]) -> None:
        self.conatus = conatus
        self.figures = figures
        self.percentages: dict[tuple[Figure, str], list[float]] = defaultdict(list)
        # By the settings, the clone's style and the demonstrator's.
        self.separations: dict[tuple[str, str, str], list[float]] = defaultdict(list)

    def evaluate(self, seed: int, settings: list[str]) -> dict[str, str]:
        [row] = sweep(self.conatus, HERE / "evaluation", f"--seeds={seed}:{seed}",
                      *(f"--set={each}" for each in settings))
        return row

    def run_data_set(self, seed: int, folder: Path) -> None:
        fresh = {style: fresh_tracks(style, seed) for style in STYLES}
        paths = folder / "paths.csv"
        for style in STYLES:
            recordings = write_recordings(folder, style, seed, STYLES[style].trajectories)
            for settings in dict.fromkeys(figure.settings for figure in self.figures):
                is_compared = settings in (GUARDS, FULL)
                row = self.evaluate(seed, [*settings.split(), f"clone={recordings}",
                                           f"paths={paths if is_compared else ''}"])
                self.keep(settings, style, row)
                if is_compared:
                    tracks = clone_tracks(paths)
                    for other in STYLES:
                        self.separations[settings, style, other].append(
                            separation(tracks, fresh[other]))

    def keep(self, settings: str, style: str, row: dict[str, str]) -> None:
        for figure in self.figures:
            if figure.settings == settings:
                whole = float(row["samples" if figure.metric == "samples_kept" else "runs"])
                self.percentages[figure, style].append(100 * float(row[figure.metric]) / whole)

    def report_percentages(self, table: Table) -> None:
        for figure in self.figures:
            means = [statistics.fmean(self.percentages[figure, style]) for style in STYLES]
            required, is_met = "", True
            if figure.least:
                required = "≥ " + ", ".join(map(str, figure.least))
                is_met = all(mean >= bound for mean, bound in zip(means, figure.least))
            if figure.most:
                required = "≤ " + ", ".join(map(str, figure.most))
                is_met = all(mean <= bound for mean, bound in zip(means, figure.most))
            table.add(f"{figure.name}, %", figure.published,
                      ", ".join(f"{mean:.1f}" for mean in means), required, is_met)

    def report_individuality(self, table: Table) -> None:
        for (settings, name), style in itertools.product(
                ((GUARDS, "guards only"), (FULL, "full")), STYLES):
            if (settings, style, style) not in self.separations:
                continue
            means = {other: statistics.fmean(self.separations[settings, style, other])
                     for other in STYLES}
            table.add(f"The {style} clone to each demonstrator: {name}, m", "",
                      ", ".join(f"{mean:.2f}" for mean in means.values()), "own is least",
                      min(means, key=means.__getitem__) == style)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conatus", type=Path)
    parser.add_argument("--sets", type=int, default=10,
                        help="how many data sets; the requirements are for 10")
    parser.add_argument("--quick", action="store_true", help="only the figures that cost least")
    options = parser.parse_args()
    if options.sets < 1:
        parser.error("--sets needs at least 1")
    experiment = Experiment(options.conatus,
                            [each for each in FIGURES if each.is_quick or not options.quick])
    for seed in range(1, options.sets + 1):
        with tempfile.TemporaryDirectory() as folder:
            experiment.run_data_set(seed, Path(folder))
    table = Table()
    experiment.report_percentages(table)
    experiment.report_individuality(table)
    return 1 if table.misses else 0


if __name__ == "__main__":
    sys.exit(main())
