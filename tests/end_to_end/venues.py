"""Runs small worlds, and checks what their traces say of bodies and jobs."""

import bisect
import collections
import itertools
import math
import re

from support import CommandTest

WORKER = '{include("conatus/worker.asl")}\n'
HELPERS = """
+!try(Action) <- Action.
-!try(_)[env_failure_reason(Reason)] <- .print(Reason).
+!now <- .print(math.round(conatus.seconds * 100) / 100).
"""
# Says who ends each step, and when.
REPORTER = WORKER + """
+!task::on(done(step(job(N, _, _), Name))) <- .print(Name, N, " ", math.round(conatus.seconds)).
"""


def script(body, clauses=""):
    return f"!main. +!main <- {body}.\n{clauses}"


class VenueTest(CommandTest):
    def run_world(self, world, agents, *flags):
        """`agents` gives each name's source. A name may end with ` #count`."""
        self.write("w.toml", world)
        lines = []
        for declared, source in agents.items():
            name, _, count = declared.partition(" ")
            self.write(f"{name}.asl", source + HELPERS)
            lines.append(f"{name} {count};")
        self.write("m.mas2j", f'MAS m {{ environment: world("w.toml") agents: {" ".join(lines)} }}')
        return self.conatus("run", "m.mas2j", "--clock=virtual", "--strict", *flags,
                            *([] if "--seed" in flags else ["--seed=1"]))

    def printed(self, world, agents, *flags):
        result = self.run_world(world, agents, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("error", result.stderr)
        self.metrics = metrics_of(result)
        return result.stdout.splitlines()

    def assert_sound(self, trace):
        """Gives what the trace says."""
        run = Replay(self.json_lines(trace))
        self.assertEqual(run.faults[:5] + run.collisions()[:5], [])
        return run


def metrics_of(result):
    return {name: float(value)
            for name, value in re.findall(r"^metric (\w+) = (\S+)$", result.stderr, re.M)}


def parse(text):
    """A term as a tuple of its name and arguments, a list, a number or a name."""
    tokens = iter(re.findall(r'"[^"]*"|[^][(),]+|.', text))

    def items(close):
        found = []
        for token in tokens:
            if token == close:
                break
            if token == "[":
                found.append(items("]"))
            elif token == "(":
                found[-1] = (found[-1], *items(")"))
            elif token != ",":
                found.append(float(token) if re.match(r"-?\d", token) else token)
        return found

    return items(None)[0]


class Piece:
    """Of furniture or wall. Points are complex numbers."""

    def __init__(self, middle, width, depth, facing, is_round=False):
        self.middle, self.width, self.depth, self.is_round = middle, width, depth, is_round
        self.ahead = complex(math.cos(facing), math.sin(facing))
        self.extent = math.hypot(width, depth) / 2

    def gap(self, point):
        if self.is_round:
            return abs(point - self.middle) - self.width / 2
        local = (point - self.middle) / self.ahead
        return math.hypot(max(0, abs(local.real) - self.depth / 2),
                          max(0, abs(local.imag) - self.width / 2))


class Replay:
    def __init__(self, records):
        self.faults = []
        self.radius = 0
        self.roots, self.classes, self.places, self.pieces = {}, {}, {}, {}
        self.tracks = collections.defaultdict(list)  # Times and points, or None while outside.
        self.held_places = collections.defaultdict(set)
        self.crews, self.stages, self.open_jobs, self.ended = {}, {}, set(), collections.Counter()
        self.earlier_steps = {}
        self.end = 0
        for record in records:
            self.end = self.now = record.get("t", self.end)
            if record.get("kind") == "world":
                name, *terms = parse(record["fact"])
                getattr(self, f"on_{name}", lambda *_: None)(record["holds"], *terms)

    def on_avoidance(self, _, radius):
        self.radius = radius

    def on_class(self, _, name, root, __):
        self.roots[name] = root

    def on_wall(self, _, corners):
        a, b, c, _ = (complex(*corner) for corner in corners)
        self.pieces[f"wall{len(self.pieces)}"] = Piece(
            (a + c) / 2, abs(c - b), abs(b - a), math.atan2((b - a).imag, (b - a).real))

    def on_object(self, _, name, kind, x, y):
        self.classes[name], self.places[name] = kind, complex(x, y)

    def on_footprint(self, _, name, width, depth, facing, outline):
        if self.roots[self.classes[name]] != "door":
            self.pieces[name] = Piece(self.places[name], width, depth, math.radians(facing),
                                      outline == "round")

    def on_taken(self, _, place, actor):
        self.held_places[actor].add(place)

    def stop(self, actor):
        here = self.position(actor, self.now)
        track = self.tracks[actor]
        while track and track[-1][0] > self.now:
            track.pop()
        track.append((self.now, here))
        return here

    def check_continuity(self, actor, here, said):
        # Only with avoidance is each walk one straight leg.
        if self.radius > 0 and here is not None and abs(here - said) > 1e-4:
            self.faults.append(f"{actor} jumps at {self.now}")

    def on_at(self, holds, actor, x, y):
        here = self.stop(actor)
        if holds:
            self.check_continuity(actor, here, complex(x, y))
            self.tracks[actor].append((self.now, complex(x, y)))

    def on_present(self, holds, actor):
        if not holds:
            self.stop(actor)
            self.tracks[actor].append((self.now, None))

    def on_walk(self, holds, actor, route, seconds):
        here = self.stop(actor)
        if holds:
            self.check_continuity(actor, here, complex(*route[0]))
            self.tracks[actor].append((self.now + seconds, complex(*route[-1])))

    def on_step_type(self, _, kind, name, __, ___, after):
        self.earlier_steps[kind, name] = after

    def on_job(self, _, job, *__):
        self.open_jobs.add(job)

    def on_job_ended(self, _, job, outcome):
        self.open_jobs.remove(job)
        self.ended[outcome] += 1

    def on_crew(self, _, step, workers, site):
        held = {*workers, *([site] if self.roots.get(self.classes.get(site)) == "resource" else [])}
        for other, taken in self.crews.items():
            self.faults += [f"{each} is held by {step} and {other}" for each in held & taken]
        self.crews[step] = held

    def on_step(self, holds, job, name, stage):
        if not holds:
            return
        self.stages[job, name] = stage
        if stage in ("ready", "done"):
            self.crews.pop(("step", job, name), None)
        if stage == "assigned":
            self.faults += [f"{name} of {job} comes before {each}"
                            for each in self.earlier_steps[job[2], name]
                            if self.stages[job, each] != "done"]

    def position(self, actor, time):
        track = self.tracks[actor]
        index = bisect.bisect_right(track, time, key=lambda mark: mark[0])
        if index in (0, len(track)) or track[index - 1][1] is None or track[index][1] is None:
            return track[index - 1][1] if index > 0 else None
        (before, start), (after, end) = track[index - 1:index + 1]
        return start + (end - start) * (time - before) / (after - before)

    def collisions(self):
        """At the start, the end and the quarters of each leg."""
        found = []
        for actor, track in self.tracks.items() if self.radius > 0 else ():
            for (before, start), (after, end) in itertools.pairwise([track[0], *track]):
                if end is None or (start == end and after > track[0][0]):
                    continue
                for share in (0.25, 0.5, 0.75, 1) if start is not None else (1,):
                    time = before + share * (after - before)
                    if time <= self.end:
                        found += self.touching(actor, time)
        return found

    def touching(self, actor, time):
        here = self.position(actor, time)
        if here is None:
            return []
        things = [other for other in self.tracks
                  if other != actor and (there := self.position(other, time)) is not None
                  and abs(here - there) < 2 * self.radius - 1e-4]
        things += [name for name, piece in self.pieces.items()
                   if abs(here - piece.middle) < piece.extent + self.radius
                   and piece.gap(here) < self.radius - 1e-4 and name not in self.held_places[actor]]
        return [f"{actor} touches {thing} at {time:.2f} s, at {here:.2f}" for thing in things]
