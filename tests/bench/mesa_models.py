"""Runs the models that come with Mesa 3, with the settings of our examples.

usage: PYTHON mesa_models.py MODEL FIRST_SEED LAST_SEED [PARAMETER=VALUE...]
It prints a line of JSON for each run, with our metrics and the seconds of processor time.
With trimmed=1 it spares Mesa the work that ours do not have: a row for each resident in each step,
and a look at every pair of people to draw the network.
"""

import importlib
import json
import math
import random
import statistics
import sys
import time
from typing import Any

Settings = dict[str, float]


def model_class(example: str, name: str) -> Any:
    return getattr(importlib.import_module(f"mesa.examples.basic.{example}.model"), name)


class Schelling:
    make = model_class("schelling", "Schelling")

    def __init__(self, settings: Settings, seed: int) -> None:
        side = math.ceil(math.sqrt(settings["residents"] / settings["density"]))
        self.model = self.make(side, side, settings["residents"] / side**2, settings["minority"],
                               settings["wanted"], seed=seed)
        self.ticks = settings["ticks"]
        if settings.get("trimmed"):
            self.model.datacollector = type(self.model.datacollector)({"happy": "happy"})

    def is_over(self) -> bool:
        return bool(self.model.happy == len(self.model.agents) or self.model.steps >= self.ticks)

    def metrics(self) -> Settings:
        def alike(agent: Any) -> float:
            others = [each.type == agent.type for each in agent.cell.neighborhood.agents]
            return statistics.fmean(others or [0])

        return {"alike": statistics.fmean(map(alike, self.model.agents)),
                "unhappy": len(self.model.agents) - self.model.happy}


class Epidemic:
    make = model_class("virus_on_network", "VirusOnNetwork")

    def __init__(self, settings: Settings, seed: int) -> None:
        random.seed(seed)  # It draws its network from Python's own stream.
        if settings.get("trimmed"):
            networkx: Any = importlib.import_module("networkx")
            networkx.erdos_renyi_graph = networkx.fast_gnp_random_graph
        self.model = self.make(int(settings["people"]), settings["contacts"],
                               int(settings["first_cases"]), settings["spread"],
                               virus_check_frequency=1, recovery_chance=settings["recovery"],
                               gain_resistance_chance=1, seed=seed)

    def is_over(self) -> bool:
        return bool(self.model.datacollector.model_vars["Infected"][-1] == 0)

    def metrics(self) -> Settings:
        recovered = self.model.datacollector.model_vars["Resistant"][-1]
        return {"final_size": recovered / len(self.model.agents)}


class Flock:
    make = model_class("boid_flockers", "BoidFlockers")

    def __init__(self, settings: Settings, seed: int) -> None:
        side = math.sqrt(settings["boids"] / settings["density"])
        rules = {name: settings[name]
                 for name in ("vision", "separation", "cohere", "separate", "match")}
        self.model = self.make(int(settings["boids"]), side, side, seed=seed, **rules)
        self.ticks = settings["ticks"]

    def is_over(self) -> bool:
        return bool(self.model.steps >= self.ticks)

    def metrics(self) -> Settings:
        boids = list(self.model.agents)
        heading = sum(boid.direction for boid in boids) / len(boids)
        return {"order": math.hypot(*heading),
                "in_sight": statistics.fmean(len(boid.get_neighbors_in_radius(boid.vision)[0])
                                             for boid in boids)}


def main() -> None:
    name, first, last, *pairs = sys.argv[1:]
    settings = {key: float(value) for key, value in (pair.split("=") for pair in pairs)}
    kinds: dict[str, type[Schelling | Epidemic | Flock]] = {
        "schelling": Schelling, "epidemic": Epidemic, "flock": Flock}
    for seed in range(int(first), int(last) + 1):
        start = time.process_time()
        run = kinds[name](settings, seed)
        built = time.process_time()
        while not run.is_over():
            run.model.step()
        times = {"building": built - start, "stepping": time.process_time() - built}
        print(json.dumps(run.metrics() | times | {"steps": run.model.steps}), flush=True)


if __name__ == "__main__":
    main()
