#!/usr/bin/env python3
"""Draws the last pose of each pair in a trace as stick figures, and prints the SVG.

conatus run examples/postures --clock virtual --seed 1 --trace postures.jsonl
examples/postures/draw.py postures.jsonl > postures.svg
"""

import argparse
import json
import math
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

Event = dict[str, Any]
Numbers = Sequence[float]

WIDTH, HEIGHT, COLUMNS = 300, 270, 3
PIXELS_PER_METRE = 110
HALF_DISTANCE = 0.7
COLOURS = ("#1f5fa8", "#b5481c")


def multiply(p: Numbers, q: Numbers) -> Numbers:
    return (p[0] * q[0] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3],
            p[0] * q[1] + p[1] * q[0] + p[2] * q[3] - p[3] * q[2],
            p[0] * q[2] - p[1] * q[3] + p[2] * q[0] + p[3] * q[1],
            p[0] * q[3] + p[1] * q[2] - p[2] * q[1] + p[3] * q[0])


def moved(start: Numbers, turn: Numbers, step: Numbers) -> Numbers:
    """`start` plus `step` as `turn` rotates it."""
    inverse = (turn[0], -turn[1], -turn[2], -turn[3])
    return [a + b for a, b in zip(start, multiply(multiply(turn, (0, *step)), inverse)[1:])]


def limbs(begin: Event, pose: Event, x: float,
          bearing: float) -> Iterator[tuple[str, Numbers, Numbers, Numbers]]:
    """Each joint's name and place, its bone's end and its orientation, in the world."""
    half = math.radians(bearing + begin["heading"]) / 2
    frames: dict[str | None, tuple[Numbers, Numbers]] = {
        None: ((x, 0, 0), (math.cos(half), 0, math.sin(half), 0))}
    for joint, posed in zip(begin["skeleton"], pose["joints"]):
        origin, turn = frames[joint.get("parent")]
        place, turn = moved(origin, turn, joint["offset"]), multiply(turn, posed["rotation"])
        frames[joint["name"]] = place, turn
        yield joint["name"], place, moved(place, turn, joint["bone"]), turn


def on_page(point: Numbers) -> tuple[float, float]:
    """As seen from a little above, and over the first figure's shoulder."""
    across, depth = 0.8 * point[0] + 0.6 * point[2], 0.8 * point[2] - 0.6 * point[0]
    height = 0.99 * point[1] - 0.15 * depth
    return (round(WIDTH / 2 + across * PIXELS_PER_METRE, 1),
            round(HEIGHT - 50 - height * PIXELS_PER_METRE, 1))


def line(*points: Numbers, fill: str = "none") -> str:
    places = " ".join("{},{}".format(*on_page(point)) for point in points)
    return f'<polygon points="{places}" fill="{fill}" fill-opacity="0.25"/>'


def figure(begin: Event, pose: Event, side: int) -> Iterator[str]:
    colour, x = COLOURS[side], (-HALF_DISTANCE, HALF_DISTANCE)[side]
    yield f'<g stroke="{colour}" stroke-width="3" stroke-linejoin="round">'
    places = {}
    for name, place, end, turn in limbs(begin, pose, x, (90, -90)[side]):
        places[name] = place
        if name == "head":
            centre = moved(place, turn, (0, 0.16, 0))
            yield '<circle cx="{}" cy="{}" r="12" fill="none"/>'.format(*on_page(centre))
            yield line(centre, moved(centre, turn, (0, 0, 0.17)))
        elif name != "spine":
            yield line(place, end)
    trunk = ("left_shoulder", "right_shoulder", "right_hip", "left_hip")
    yield line(*(places[name] for name in trunk if name in places), fill=colour)
    yield (f'</g><text x="{on_page((x, 0, 0))[0]}" y="{HEIGHT - 14}" fill="{colour}">'
           f'{escape(pose["agent"])}: {escape(pose["dominant"])}</text>')


def picture(events: list[Event]) -> Iterator[str]:
    begins = {event["agent"]: event for event in events if event["kind"] == "posture_begin"}
    poses = {event["agent"]: event for event in events if event["kind"] == "posture"}
    pairs = sorted({tuple(sorted((name, pose["partner"]))) for name, pose in poses.items()
                    if pose["partner"] in poses})
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH * COLUMNS}" '
           f'height="{HEIGHT * math.ceil(len(pairs) / COLUMNS)}" font-family="sans-serif" '
           'font-size="13" text-anchor="middle"><rect width="100%" height="100%" fill="white"/>')
    for index, pair in enumerate(pairs):
        yield f'<g transform="translate({index % COLUMNS * WIDTH} {index // COLUMNS * HEIGHT})">'
        for side, name in enumerate(pair):
            yield from figure(begins[name], poses[name], side)
        yield "</g>"
    yield "</svg>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trace", type=Path)
    with parser.parse_args().trace.open(encoding="utf-8") as file:
        print("\n".join(picture([json.loads(text) for text in file])))


if __name__ == "__main__":
    main()
