"""The examples, and a few random venues. test_full_venues.py has more of both."""

from random_venues import check_random_venue
from support import ROOT
from venues import VenueTest, metrics_of


class Examples(VenueTest):
    def run_example(self, name, *flags):
        result = self.conatus("run", ROOT / "examples" / name, "--clock=virtual", "--strict",
                              "--seed=1", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def test_nobody_walks_through_anything(self):
        for name in ("ward", "kitchen", "cafe", "evening", "clinic"):
            with self.subTest(name):
                self.run_example(name, "--trace=t.jsonl", "--until=1200s")
                run = self.assert_sound("t.jsonl")
                self.assertEqual(run.radius, 0.2)
                self.assertGreater(sum(map(len, run.tracks.values())), 100)

    def test_all_the_work_is_done_the_same_on_any_number_of_threads(self):
        for name in ("ward", "kitchen"):
            one, two = (self.run_example(name, f"--threads={count}") for count in (1, 2))
            self.assertEqual((one.stdout, one.stderr), (two.stdout, two.stderr))
            self.assertEqual(metrics_of(one)["jobs_left"], 0)
            self.assertGreater(metrics_of(one)["jobs_done"], 50)


class RandomVenues(VenueTest):
    def test_every_job_is_done_and_nothing_is_held_twice(self):
        for seed in range(10):
            with self.subTest(seed):
                check_random_venue(self, seed)
