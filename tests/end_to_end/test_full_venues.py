import statistics

from random_venues import check_random_venue
from support import ROOT
from venues import WORKER, VenueTest


class RandomVenues(VenueTest):
    def test_every_job_is_done_and_nothing_is_held_twice(self):
        for seed in range(100, 400):
            with self.subTest(seed):
                check_random_venue(self, seed)

    def test_in_the_examples_nobody_walks_through_anything(self):
        for name in ("ward", "kitchen", "cafe", "evening", "clinic"):
            for seed in range(2, 5):
                with self.subTest(f"{name} {seed}"):
                    result = self.conatus("run", ROOT / "examples" / name, "--clock=virtual",
                                          "--strict", f"--seed={seed}", "--trace=t.jsonl")
                    self.assertEqual(result.returncode, 0, result.stderr)
                    self.assertEqual(self.assert_sound("t.jsonl").radius, 0.2)


class TextbookQueues(VenueTest):
    def check(self, workers, kinds, expected):
        """Each kind is a name, a priority, the gap between arrivals and the time of its step."""
        world = f"""version = 2
            settings = {{ step = 0 }}
            classes = {{ w = {{ is = "actor" }} }}
            objects = [{{ class = "w", count = {workers}, along = [[0, 0], [9, 0]] }}]
            """ + "".join(f"""
            [jobs.{name}]
            priority = {priority}
            steps = [{{ name = "serve", time = {time} }}]
            [[arrivals]]
            job = "{name}"
            every = {gap}
            until = 200000
            """ for name, priority, gap, time in kinds)
        runs = []
        for seed in range(20):
            self.printed(world, {f"w{n + 1}": WORKER for n in range(workers)}, "--seed", str(seed))
            runs.append(self.metrics)
        for metric, theory in expected.items():
            values = [run[metric] for run in runs]
            # Student's t for 19 degrees of freedom.
            half_width = 2.093 * statistics.stdev(values) / len(values) ** 0.5
            self.assertLess(half_width, 0.05 * theory, metric)
            self.assertAlmostEqual(statistics.mean(values), theory, delta=half_width, msg=metric)

    def test_erlang_c(self):
        self.check(3, [("a", 0, "{ exponential = 10 }", "{ exponential = 24 }")],
                   {"mean_job_wait": 25.89, "utilisation": 0.8})

    def test_pollaczek_and_khinchine(self):
        self.check(1, [("a", 0, "{ exponential = 10 }", 7)], {"mean_job_wait": 8.167})

    def test_cobham(self):
        self.check(1, [(name, priority, "{ exponential = 20 }", "{ exponential = 7 }")
                       for name, priority in (("a", 1), ("b", 0))],
                   {"a_mean_job_wait": 7.538, "b_mean_job_wait": 25.13})
