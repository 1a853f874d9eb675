"""Snapshots of runs that have populations, spaces, tables and series."""

from simulating import SimulationTest

TOWN = {
    "town.mas2j": """MAS town { parameters: census = "people.csv";
                                agents: mayor; person from census; }""",
    "people.csv": "name,age\nann,34\nbob,71\ncid,9\n",
    "mayor.asl": "!open. +!open <- grid.create(5, 5, [capacity(1)]); ticks.start(6, [move, look]).",
    "person.asl": """+phase(move) <- grid.move_to_free.
        +phase(look) : age(Age) & grid.position(X, Y)
           <- conatus.record(seen(age(Age), x(X), y(Y))); conatus.series(east, X, sum).""",
}
START = ("run", "town.mas2j", "--clock=virtual", "--seed=3")


class Simulations(SimulationTest):
    def setUp(self):
        super().setUp()
        for name, text in TOWN.items():
            self.write(name, text)

    def test_the_tables_of_the_parts_are_those_of_the_whole(self):
        self.succeed(*START, "--tables=whole")
        for cut in ("0s", "2s", "3500ms"):
            self.succeed(*START, f"--tables=before{cut}", "--until", cut, "--save=town.snapshot")
            self.succeed("run", "--restore=town.snapshot", f"--tables=after{cut}")
            for name, count in (("seen.csv", 18), ("series.csv", 6)):
                before = self.table(f"before{cut}/{name}") if cut != "0s" else []
                whole = self.table(f"whole/{name}")
                self.assertEqual(len(whole), count)
                self.assertEqual(before + self.table(f"after{cut}/{name}"), whole, cut)

    def test_a_restored_run_leaves_the_earlier_rows_alone(self):
        self.succeed(*START, "--tables=out", "--until=2s", "--save=town.snapshot")
        rows = self.table("out/seen.csv")
        result = self.conatus("run", "--restore=town.snapshot", "--tables=out")
        self.assertEqual(result.returncode, 2)
        self.assertIn("may have the rows from before the snapshot", result.stderr)
        self.assertEqual(self.table("out/seen.csv"), rows)

    def test_branches_of_a_sweep_differ_by_seed_and_need_no_file(self):
        self.succeed(*START, "--tables=whole")
        self.succeed(*START, "--until=2s", "--save=town.snapshot")
        (self.folder / "people.csv").unlink()
        self.succeed("sweep", "--restore=town.snapshot", "--seeds=3:4", "--out=runs.csv",
                     "--tables=out")
        same, other = ([dict(row, seed="3") for row in self.table("out/seen.csv")
                        if row["seed"] == seed] for seed in "34")
        self.assertEqual(same, self.table("whole/seen.csv")[6:])
        self.assertEqual(len(other), len(same))
        self.assertNotEqual(other, same)

    def test_a_branch_cannot_take_another_population(self):
        self.succeed(*START, "--until=2s", "--save=town.snapshot")
        result = self.conatus("run", "--restore=town.snapshot", '--set=census="others.csv"')
        self.assertEqual(result.returncode, 2)
        self.assertIn("the parameter census names a file of agents", result.stderr)
