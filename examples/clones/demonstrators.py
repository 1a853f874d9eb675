#!/usr/bin/env python3
"""Writes synthetic recordings of approaches in three styles. No person walked them.

With no arguments, it writes the files in recordings/ again.
"""

import argparse
import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# Each action's advance, and its turn to the left.
ACTIONS = {
    "forward": (1, 0), "backward": (-1, 0), "left": (0, 1), "right": (0, -1),
    "forward_left": (1, 1), "forward_right": (1, -1),
    "backward_left": (-1, 1), "backward_right": (-1, -1),
}
STEP_METRES = 0.05
STEP_DEGREES = 4
STEP_LIMIT = 1000
# Fewer than the styles have in full, to keep the repository small.
SHIPPED_TRAJECTORIES = {"direct": 49, "arc": 25, "hesitant": 20}


@dataclass(frozen=True)
class Style:
    trajectories: int
    stop: float  # How far from the target it ends.
    berth: float  # The radius of the circle by which it comes round to the target's front.
    spin: float  # It turns on the spot if its aim is off by more than this,
    dead: float  # and goes straight if it is off by no more than this.
    noise: float
    lapse: float  # The probability of a random action.
    cut: float  # From bearings below this, it goes the long way round.


STYLES = {
    "direct": Style(98, 1.0, 1.3, 25, 8, 5, 0.02, -180),
    "arc": Style(50, 1.8, 4.0, 120, 10, 8, 0.02, -180),
    "hesitant": Style(20, 1.4, 2.2, 60, 15, 25, 0.15, -45),
}


class Start(NamedTuple):
    rho: float
    theta: float
    alpha: float


class Frame(NamedTuple):
    x: float
    y: float
    heading: float
    action: str


def wrap(degrees: float) -> float:
    return 180 - (180 - degrees) % 360


class Demonstrator:
    """Approaches a target that stands at the origin, with heading 0."""

    def __init__(self, style: Style, seed: str) -> None:
        self.style = style
        # Python promises the same sequence in every version only for random() itself.
        self.fraction = random.Random(seed).random

    def between(self, least: float, most: float) -> float:
        return least + self.fraction() * (most - least)

    def gaussian(self) -> float:
        radius = math.sqrt(-2 * math.log(1 - self.fraction()))
        return radius * math.cos(self.between(0, math.tau))

    def decide(self, rho: float, theta: float, alpha: float) -> str:
        style = self.style
        if self.fraction() < style.lapse:
            return list(ACTIONS)[int(self.between(0, len(ACTIONS)))]
        bearing = theta + 360 if theta < style.cut else theta
        tangent = math.degrees(math.asin(style.berth / max(rho, style.berth)))
        aim = theta + 180 + max(-1, min(1, bearing / 60)) * tangent
        error = wrap(aim - alpha + style.noise * self.gaussian())
        side = "left" if error > 0 else "right"
        if abs(error) > style.spin:
            return side
        return f"forward_{side}" if abs(error) > style.dead else "forward"

    def attempt(self, start: Start) -> list[Frame] | None:
        """Gives None if it does not arrive."""
        goal = self.style.stop + self.between(-0.1, 0.1)
        x = start.rho * math.cos(math.radians(start.theta))
        y = start.rho * math.sin(math.radians(start.theta))
        heading, action, held = start.alpha, "", 0
        frames: list[Frame] = []
        while len(frames) <= STEP_LIMIT:
            rho, theta = math.hypot(x, y), math.degrees(math.atan2(y, x))
            if rho <= goal and abs(theta) <= 60 and abs(wrap(theta + 180 - heading)) <= 45:
                return [*frames, Frame(x, y, heading, "")]
            if held == 0:
                action, held = self.decide(rho, theta, heading), int(self.between(2, 7))
            held -= 1
            frames.append(Frame(x, y, heading, action))
            advance, turn = ACTIONS[action]
            heading = wrap(heading + turn * STEP_DEGREES)
            x += advance * STEP_METRES * math.cos(math.radians(heading))
            y += advance * STEP_METRES * math.sin(math.radians(heading))
        return None

    def trajectory(self) -> list[Frame]:
        """One that arrives, from a random start."""
        while True:
            start = Start(self.between(4, 14), self.between(-180, 180), self.between(-180, 180))
            if frames := self.attempt(start):
                return frames


def recordings(name: str, seed: int, trajectories: int) -> str:
    demonstrator = Demonstrator(STYLES[name], f"{name} {seed}")
    lines = [f"Synthetic data from demonstrators.py: the {name} style with seed {seed}",
             "trajectory,step,x,y,heading,target_x,target_y,target_heading,action"]
    for number in range(trajectories):
        for step, (x, y, heading, action) in enumerate(demonstrator.trajectory()):
            lines.append(f"{number},{step},{x:.3f},{y:.3f},{heading:.1f},0,0,0,{action}")
    return "\n".join(lines) + "\n"


def write_recordings(folder: Path, name: str, seed: int, trajectories: int) -> Path:
    path = folder / f"synthetic_{name}.csv"
    path.write_text(recordings(name, seed, trajectories), encoding="utf-8", newline="\n")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "recordings")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--full", action="store_true",
                        help="as many trajectories as the reproduction uses")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for name, style in STYLES.items():
        trajectories = style.trajectories if options.full else SHIPPED_TRAJECTORIES[name]
        print(write_recordings(options.out, name, options.seed, trajectories))


if __name__ == "__main__":
    main()
