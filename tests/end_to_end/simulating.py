"""What the tests of spaces, tables and the example models share."""

import csv
import math
import statistics

from support import ROOT, CommandTest

EXAMPLES = ROOT / "examples"


def standard_error(values):
    return statistics.stdev(values) / math.sqrt(len(values))


class SimulationTest(CommandTest):
    def table(self, name):
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def succeed(self, *arguments):
        result = self.conatus(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def model(self, setup, program, count, *flags, watcher=""):
        """One agent runs `setup`, and each of `count` others has `program` and knows its number."""
        self.write("m.mas2j", f"MAS m {{ agents: boss; a #{count}; }}")
        self.write("boss.asl", f"!go. +!go <- {setup}. {watcher}")
        self.write("a.asl", 'me(N) :- .my_name(Me) & .delete("a", Me, T) & .term2string(N, T).\n'
                   + program)
        return self.conatus("run", "m.mas2j", "--clock=virtual", "--strict",
                            *flags or ["--seed=1"])

    def lines(self, *arguments, **options):
        result = self.model(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("warning", result.stderr)
        return result.stdout.splitlines()

    def sweep_example(self, name, seeds, **settings):
        """Each metric's values, by its name."""
        self.succeed("sweep", EXAMPLES / name, f"--seeds=1:{seeds}", "--out=runs.csv", "--strict",
                     *(f"--set={key}={value}" for key, value in settings.items()))
        rows = self.table("runs.csv")
        self.assertEqual(len(rows), seeds)
        return {key: [float(row[key]) for row in rows] for key in rows[0]}
