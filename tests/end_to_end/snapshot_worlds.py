"""Cuts runs in pieces with --save and --restore."""

import itertools
import random

from random_venues import random_venue
from support import BUILD, ROOT
from venues import VenueTest

# Each example's flags, and about how many seconds it lasts.
EXAMPLES = {
    "bar": (["--set=customers=30", "--set=waiters=4", "--set=account=all"], 300),
    "cafe": (["--set=beta=0.2"], 300),
    "ward": (["--set=account=all"], 1500),
    "clinic": ([], 200),
    "kitchen": ([], 900),
    "evening": ([], 90),
    "courier": ([], 10),
    "postures": (["--set=seconds=30"], 30),
    "clones": ([], 15),
    "greenhouse": ([], 200),
    "cleaning": (["--plugin", BUILD / "lib/libgrid.so"], 8),
}


class CutTest(VenueTest):
    def piece(self, *arguments):
        """What it prints, what it traces, and its metrics."""
        result = self.conatus("run", *arguments, "--trace=piece.jsonl")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("error", result.stderr)
        # Each trace has a first and a last line of its own, and says who is there.
        records = self.json_lines("piece.jsonl")[1:]
        if "--restore=s" in arguments:  # It starts with the scene as it finds it.
            records = itertools.dropwhile(lambda each: each["kind"] != "joined", records)
        records = [each for each in records if each["kind"] not in ("joined", "end")]
        metrics = [line for line in result.stderr.splitlines() if line.startswith("metric ")]
        return result.stdout.splitlines(), records, metrics

    def check_cuts(self, project, flags, end, *cuttings):
        """Each cutting is a list of seconds. The pieces must add up to the whole run."""
        start = [project, "--clock=virtual", *flags]
        whole = self.piece(*start, f"--until={end}s")
        self.assertTrue(whole[0] or whole[1])
        for cuts in cuttings:
            with self.subTest(project=str(project), flags=flags, cuts=cuts):
                printed, traced, source = [], [], start
                for moment in [*sorted(cuts), end]:
                    lines, records, metrics = self.piece(
                        *source, f"--until={moment}s", *(["--save=s"] if moment < end else []))
                    printed += lines
                    traced += records
                    source = ["--restore=s"]
                for got, expected in zip(printed + traced, whole[0] + whole[1]):
                    self.assertEqual(got, expected)
                self.assertEqual((len(printed), len(traced), metrics),
                                 (len(whole[0]), len(whole[1]), whole[2]))

    def check_example(self, name, seed, count):
        flags, seconds = EXAMPLES[name]
        draw = random.Random(f"{name} {seed}")
        self.check_cuts(ROOT / "examples" / name, [*flags, f"--seed={seed}"], seconds,
                        [round(draw.uniform(0.01, seconds), 2) for _ in range(count)])

    def check_random_venue(self, seed, count):
        world, agents, _ = random_venue(seed)
        self.printed(world, agents, "--until=1ms")
        draw = random.Random(seed)
        self.check_cuts("m.mas2j", [f"--seed={seed}"], 300,
                        [round(draw.uniform(0.01, 120), 2) for _ in range(count)])
