import csv
import shutil
import signal
import subprocess
import time
from xml.etree import ElementTree

from support import CONATUS, ROOT, CommandTest


class Sweep(CommandTest):
    def project(self, body):
        self.write("p.mas2j", """MAS p { agents: a; b #crowd;
            parameters: x = 1 in range(-9, 9); label = "plain"; crowd = 1; }""")
        self.write("b.asl", "")
        self.write("a.asl", f"!g. +!g : conatus.parameter(x, X) <- {body}.")

    def sweep(self, *arguments):
        return self.conatus("sweep", "p.mas2j", "--out", "r.csv", *arguments)

    def rows(self):
        with (self.folder / "r.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def test_each_combination_has_a_row_that_a_run_repeats(self):
        self.project(""".wait(1000000); .all_names(All); conatus.metric(agents, .length(All));
            conatus.metric(draw, X + math.random)""")
        result = self.sweep("--vary", "x=0:0.3:0.1", "--vary", "crowd=1,3", "--seeds", "4:5")
        self.assertEqual(result.returncode, 0, result.stderr)
        rows = self.rows()
        self.assertEqual([row[:4] for row in rows], [["seed", "x", "crowd", "agents"]] + [
            [seed, x, crowd, str(int(crowd) + 1)]
            for x in ("0", "0.1", "0.2", "0.3") for crowd in "13" for seed in "45"])
        alone = self.conatus("run", "p.mas2j", "--clock=virtual", "--seed=5", "--set=x=0.3",
                             "--set=crowd=3")
        self.assertIn(f"metric draw = {rows[-1][4]}\n", alone.stderr)
        self.assertIn("16/16 runs", result.stderr)

    def test_the_interval_is_students(self):
        self.project("conatus.metric(m, 0)")
        for count, t in ((2, 12.706), (3, 4.303), (30, 2.045)):
            self.write("r.csv", "seed,m\n" + "".join(f"{n},{n}\n" for n in range(1, count + 1)))
            words = self.sweep("--resume", "--seeds", f"1:{count}").stdout.split()
            self.assertEqual(float(words[-5]), (count + 1) / 2)
            self.assertEqual(words[-3], f"{t * ((count + 1) / 12) ** 0.5:.3g}")

    def test_a_failed_run_is_reported_and_the_others_are_kept(self):
        self.project("if (X == 2) { .stopMAS(0, 3) }; conatus.metric(m, X); X < 3")
        result = self.sweep("--vary", "x=1,2,3", "--seeds", "7", "--strict")
        self.assertEqual((result.returncode, self.rows()),
                         (1, [["seed", "x", "m"], ["7", "1", "1"]]))
        self.assertIn("--seed 7 --set x=2 failed: it stopped with status 3", result.stderr)
        self.assertIn("a.asl:1:", result.stderr)

    def test_an_interrupted_sweep_keeps_its_rows_and_resumes(self):
        self.project("conatus.metric(m, math.random); while (X == 2) { true }")
        command = [CONATUS, "sweep", "p.mas2j", "--out=r.csv", "--seeds=1:3", "--threads=1"]
        with subprocess.Popen(command + ["--vary=x=1,2"], cwd=self.folder,
                              stderr=subprocess.PIPE) as process:
            deadline = time.monotonic() + 100
            while time.monotonic() < deadline and not (
                    (self.folder / "r.csv").exists() and len(self.rows()) == 4):
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(100), -signal.SIGINT)
        kept = self.rows()
        self.assertIn("other sources or settings",
                      self.sweep("--vary=x=1,3", "--set=crowd=2").stderr)
        result = self.sweep("--vary=x=1,3", "--seeds=1:3")
        self.assertIn("has 3 of the 6 runs", result.stderr)
        self.assertEqual((self.rows()[:4], len(self.rows())), (kept, 7))
        self.assertNotIn("resuming", self.sweep("--vary=x=1,3", "--seeds=1").stderr)

    def test_resume_refuses_rows_that_were_made_otherwise(self):
        self.project("conatus.metric(m, X)")
        self.sweep("--seeds=1")
        for flags, subject in (("--set=x=2", "--set x"), ("--until=1s", "--until"),
                               ("--strict", "--strict"), ("--limit=depth=9", "--limit depth"),
                               ("--vary=x=1", "--vary x"), ("--seeds=1", "sources")):
            if subject == "sources":
                self.write("b.asl", "b.")
            result = self.sweep("--resume", flags)
            self.assertEqual((result.returncode, self.rows()), (2, [["seed", "m"], ["1", "1"]]))
            self.assertIn(f"other sources or settings ({subject})", result.stderr)
        (self.folder / "r.csv.sweep").unlink()
        self.assertIn("on trust", self.sweep("--resume", "--seeds=1:2").stderr)
        result = self.sweep("--resume", "--seeds=1:3", "--limit=memory=1e9", "--threads=1")
        self.assertIn("has 2 of the 3 runs", result.stderr)
        self.assertNotIn("on trust", result.stderr)

    def test_a_sweep_of_version_1_opens_whole(self):
        shutil.copytree(ROOT / "tests/formats/sweep", self.folder, dirs_exist_ok=True)
        command = ("sweep", "market.mas2j", "--out=version1.csv", "--resume", "--until=1h",
                   "--strict", "--set=buyers=3", "--limit=depth=1000", "--vary=greed=0.5,-1",
                   '--vary=title==A1,say "é"')
        old = (self.folder / "version1.csv").read_text("utf-8").splitlines()
        result = self.conatus(*command, "--seeds=1:3")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("has 8 of the 12 runs\n[", result.stderr)
        new = (self.folder / "version1.csv").read_text("utf-8").splitlines()
        self.assertEqual(([row for row in new if not row.startswith("3,")], len(new)), (old, 13))
        for text, refusal in (('{"format": "conatus-sweep", "version": 2}', "from a newer conatus"),
                              ("[" * 100_000, "is not what conatus sweep writes"),
                              ('{"format": "conatus-sweep", "version": 1}', "is not what")):
            self.write("version1.csv.sweep", text)
            result = self.conatus(*command)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, "version1.csv.sweep.* " + refusal)

    def test_limits_reach_the_runs_and_the_flags_that_repeat_one(self):
        self.project("conatus.metric(m, 1); !deep(50). +!deep(0). +!deep(N) <- !deep(N - 1); true")
        result = self.sweep("--seeds=1", "--strict", "--limit=depth=20", "--until=2s")
        self.assertRegex(result.stderr, "--until 2000ms --limit depth=20 failed: .*\n.*depth=20")

    def test_atoms_that_need_an_exact_spelling_read_back(self):
        self.write("p.mas2j", "MAS p { agents: a; parameters: who = ann; }")
        self.write("a.asl", "!g. +!g : conatus.parameter(who, W) <- conatus.metric(W, 1).")
        flags = ("--seeds=1", "--vary=who=#'Ann Lee'")
        self.sweep(*flags)
        self.assertEqual(self.rows(), [["seed", "who", "Ann Lee"], ["1", "#'Ann Lee'", "1"]])
        self.assertIn("has 1 of the 1 runs", self.sweep("--resume", *flags).stderr)

    def test_rows_that_a_spreadsheet_saved_again_are_recognised(self):
        self.project("conatus.metric(m, X)")
        self.write("r.csv", "\ufeffseed,x,m,\r\n1,2.0,7,\r\n1,1E-3,8,\r\n")
        self.sweep("--resume", "--seeds=1", "--vary=x=2,0.001,3")
        self.assertEqual(self.rows(), [["seed", "x", "m"], ["1", "2", "7"], ["1", "0.001", "8"],
                                       ["1", "3", "3"]])

    def test_a_run_that_stalls_is_pointed_out(self):
        self.project("if (X == 2) { .wait(never) }; conatus.metric(m, X)")
        result = self.sweep("--vary=x=1,2", "--seeds=1")
        self.assertRegex(result.stderr, "--set x=2 reported a problem:\n.*still waiting for never")

    def test_text_stays_text_in_the_table_and_the_plot(self):
        self.project('conatus.metric("=1+1", X); conatus.metric("<b>", 1); conatus.metric(x, 2)')
        flags = ("--vary", 'label=@SUM(A1),<a href="x">', "--vary=x=-1", "--seeds=1",
                 "--plot=p.svg")
        self.sweep(*flags)
        expected = [["seed", "label", "x", "<b>", "'=1+1", "metric_x"],
                    ["1", "'@SUM(A1)", "-1", "1", "-1", "2"],
                    ["1", '<a href="x">', "-1", "1", "-1", "2"]]
        self.assertEqual(self.rows(), expected)
        self.assertIn("has 2 of the 2 runs", self.sweep("--resume", *flags).stderr)
        texts = {each.text for each in ElementTree.parse(self.folder / "p.svg").iter()}
        self.assertLessEqual({"<b>", "=1+1", '<a href="x">'}, texts)

    def test_bad_requests_are_refused_and_spare_the_old_file(self):
        self.project("conatus.metric(m, X)")
        self.write("r.csv", "precious\n")
        for flags, reason in (
            ("--vary=y=1", "no parameter named y"), ("--vary=x=1,ten", "but got ten"),
            ("--vary=x=1,10", "from -9 to 9"), ("--vary=x=2:1:1", "FROM:TO:STEP"),
            ("--vary=x=0:1:0", "FROM:TO:STEP"), ("--vary=x=0:1:1e-9", "may have 1000000 runs"),
            ("--vary=x=1 --vary=x=2", "varied twice"), ("--vary=x=1 --set=x=2", "set and varied"),
            ("--plot=a.asl", "named like a source"), ("--plot=r.csv", "the same file"),
            ("--plot=no/p.svg", "no such folder"),
            ("--seeds=3:1", "above"), ("--resume", "r.csv:1: this sweep's columns start with seed"),
        ):
            result = self.sweep(*flags.split())
            self.assertEqual(result.returncode, 2, flags)
            self.assertIn(reason, result.stderr)
        self.assertIn("whole number", self.sweep("--set=crowd=0.5").stderr)
        self.assertEqual(self.rows(), [["precious"]])
