"""examples/schelling, examples/epidemic and examples/flock."""

import math
import statistics

from simulating import EXAMPLES, SimulationTest, standard_error


def final_size(contacts, spread, recovery, first_share):
    """Bond percolation on a random network, as in Newman's paper of 2002."""
    # The chance that a contact escapes on every day of an illness, which has at least one.
    escape = recovery * (1 - spread) / (1 - (1 - recovery) * (1 - spread))
    size = 1.0
    for _ in range(10000):
        size = 1 - (1 - first_share) * math.exp(-contacts * (1 - escape) * size)
    return size


class Models(SimulationTest):
    def test_an_epidemic_has_the_final_size_that_theory_gives(self):
        for contacts, spread, recovery in ((6, 0.1, 0.2), (4, 0.3, 0.5), (6, 0.03, 0.3)):
            sizes = self.sweep_example("epidemic", 12, people=4000, first_cases=80, spread=spread,
                                       contacts=contacts, recovery=recovery)["final_size"]
            self.assertAlmostEqual(statistics.fmean(sizes),
                                   final_size(contacts, spread, recovery, 0.02),
                                   delta=4 * standard_error(sizes))

    def test_mild_wishes_segregate_a_town(self):
        towns = [self.sweep_example("schelling", 3, residents=2000, wanted=wanted)
                 for wanted in (0, 0.4)]
        alike = [statistics.fmean(town["alike"]) for town in towns]
        self.assertAlmostEqual(alike[0], 0.5, delta=0.02)
        self.assertGreater(alike[1], 0.78)

    def test_boids_flock_only_by_their_rules(self):
        settings = {"boids": 100, "ticks": 200}
        flocks = self.sweep_example("flock", 4, **settings)
        strangers = self.sweep_example("flock", 4, **settings, cohere=0, separate=0, match=0)
        self.assertAlmostEqual(statistics.fmean(strangers["in_sight"]), 0.99 * math.pi, delta=0.5)
        self.assertGreater(min(flocks["in_sight"]), 2 * max(strangers["in_sight"]))

    def test_a_run_is_the_same_on_any_number_of_threads(self):
        for name, setting in (("schelling", "ticks=5"), ("epidemic", "spread=0.5"),
                              ("flock", "ticks=5")):
            for threads in "14":
                self.succeed("run", EXAMPLES / name, "--clock=virtual", "--seed=3", "--set",
                             setting, "--threads", threads,
                             "--trace", threads, "--trace-kinds=space,series")
            self.assertEqual((self.folder / "1").read_bytes(), (self.folder / "4").read_bytes())
