"""The example models beside Mesa's own, and at full size."""

import os
import statistics
import sys
import unittest
from pathlib import Path

from simulating import EXAMPLES, SimulationTest, standard_error
from support import ROOT

sys.path.append(str(ROOT / "tests/bench"))
from simulations import run_mesa  # noqa: E402

PYTHON = Path(os.environ.get("MESA_PYTHON", ROOT / ".tools/mesa/bin/python"))


@unittest.skipUnless(PYTHON.exists(), "./dev test --full installs Mesa")
class BesideMesa(SimulationTest):
    def compare(self, name, metrics, seeds, **settings):
        ours = self.sweep_example(name, seeds, **settings)
        runs = run_mesa(PYTHON, name, settings, seeds)
        for metric in metrics:
            samples = (ours[metric], [run[metric] for run in runs])
            errors = [standard_error(each) for each in samples]
            means = [statistics.fmean(each) for each in samples]
            print(name, settings, metric, *(f"{m:.4f} ± {e:.4f}" for m, e in zip(means, errors)))
            self.assertAlmostEqual(*means, delta=3 * sum(each**2 for each in errors)**0.5)

    def test_schelling(self):
        self.compare("schelling", ["alike"], 40, residents=1280)
        self.compare("schelling", ["alike", "unhappy"], 40, residents=1280, wanted=0.6,
                     minority=0.3, ticks=10)

    def test_epidemic(self):
        self.compare("epidemic", ["final_size"], 40, people=1000, first_cases=20)

    def test_flock(self):
        self.compare("flock", ["order", "in_sight"], 100, boids=100, ticks=100)


class MillionAgents(SimulationTest):
    def test_on_a_grid_in_under_two_gigabytes(self):
        result = self.conatus("run", EXAMPLES / "schelling", "--clock=virtual", "--seed=1",
                              "--strict", "--set=residents=1000000", "--stats")
        self.assertIn("metric unhappy = 0\n", result.stderr)
        print(f"{self.peak_bytes(result) / 1e9:.2f} GB")
        self.assertLess(self.peak_bytes(result), 2e9)


class LargeTables(SimulationTest):
    def test_rows_are_not_held_in_memory(self):
        self.write("a.asl", f"""!g. +!g <- for (.range(N, 1, 1000000)) {{
            conatus.record(census(n(N), text("{"x" * 200}"))) }}.""")
        result = self.conatus("run", "a.asl", "--tables=out", "--stats")
        self.assertGreater((self.folder / "out/census.csv").stat().st_size, 2e8)
        self.assertLess(self.peak_bytes(result), 5e7)
