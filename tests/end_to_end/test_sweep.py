import csv
import pty
import shutil
import signal
import subprocess
import time
from xml.etree import ElementTree

from support import CONATUS, ROOT, CommandTest

# A run with x = 2 goes on only once the file `gate` exists.
GATE = 'while (X == 2 & .list_files(".", "gate", [])) { .wait(1) }'
PEER = """import json, sys
import helper
for line in sys.stdin:
    kind = json.loads(line)["type"]
    if kind == "stop":
        break
    if kind == "start":
        with open("results.log", "a") as log, open("my rates.txt") as rates:
            log.write("ran" + rates.read())
        print(json.dumps({"type": "ready", "protocol": 1}))
    print(json.dumps({"type": "done"}), flush=True)
"""


class SweepTest(CommandTest):
    def project(self, body):
        self.write("p.mas2j", """MAS p { agents: a; b #crowd;
            parameters: x = 1 in range(-9, 9); label = "plain"; crowd = 1; }""")
        self.write("b.asl", "")
        self.write("a.asl", f"!g. +!g : conatus.parameter(x, X) <- {body}.")

    def sweep(self, *arguments):
        return self.conatus("sweep", "p.mas2j", "--out", "r.csv", *arguments)

    def table(self, name="r.csv"):
        with (self.folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def rows(self):
        """Without the last column, which must show no problem."""
        table = self.table()
        self.assertEqual({row[-1] for row in table} - {"", "0"}, {"problems"})
        return [row[:-1] for row in table]

    def start(self, *arguments):
        process = subprocess.Popen([CONATUS, "sweep", "p.mas2j", "--out=r.csv", "--threads=1",
                                    *arguments], cwd=self.folder, encoding="utf-8",
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_for_rows(self, count, name="r.csv"):
        deadline = time.monotonic() + 100
        while not ((self.folder / name).exists() and len(self.table(name)) == count + 1):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)


class Sweep(SweepTest):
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

    def test_only_a_terminal_is_shown_the_progress(self):
        self.project("conatus.metric(m, X)")
        self.assertEqual(self.sweep("--seeds=1:16").stderr, "")
        screen, terminal = pty.openpty()
        with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stderr:
            subprocess.run([CONATUS, "sweep", "p.mas2j", "--out=r.csv", "--seeds=1:2"], check=True,
                           cwd=self.folder, stdout=subprocess.DEVNULL, stderr=stderr, timeout=200)
            self.assertRegex(shown.read(1000), rb"^\r\x1b\[K\[#{15} {15}\] 1/2 runs")

    def test_the_interval_is_students(self):
        self.project("conatus.metric(m, 0)")
        for count, t in ((2, 12.706), (3, 4.303), (30, 2.045)):
            (self.folder / "r.csv.sweep").unlink(missing_ok=True)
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
        self.project("conatus.metric(m, math.random); " + GATE)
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
                               ("--think-time=1ms", "--think-time"),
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
        self.assertIn("has 8 of the 12 runs\nthey are of version 1", result.stderr)
        new = (self.folder / "version1.csv").read_text("utf-8").splitlines()
        self.assertEqual(([row for row in new if not row.startswith("3,")], len(new)),
                         ([old[0] + ",problems", *(row + "," for row in old[1:])], 13))
        self.assertIn("has 12 of the 12 runs\n", self.conatus(*command, "--seeds=1:3").stderr)
        for text, refusal in (('{"format": "conatus-sweep", "version": 3}', "from a newer conatus"),
                              ("[" * 100_000, "is not what conatus sweep writes"),
                              ('{"format": "conatus-sweep", "version": 1}', "is not what")):
            self.write("version1.csv.sweep", text)
            result = self.conatus(*command)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, "version1.csv.sweep.* " + refusal)

    def test_a_sweep_of_the_bar_resumes_although_its_libraries_have_changed(self):
        shutil.copytree(ROOT / "tests/formats/sweep/bar", self.folder, dirs_exist_ok=True)
        old = (self.folder / "version1.csv").read_text("utf-8").splitlines()
        result = self.conatus("sweep", "bar.mas2j", "--out=version1.csv", "--resume", "--seeds=1:3",
                              "--set=waiters=2", "--set=customers=4", "--vary=sociability=0,1")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("has 4 of the 6 runs", result.stderr)
        new = (self.folder / "version1.csv").read_text("utf-8").splitlines()
        self.assertEqual(([row for row in new if not row.startswith("3,")], len(new)),
                         ([old[0] + ",problems", *(row + "," for row in old[1:])], 7))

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
        self.write("r.csv", "\ufeffseed,x,m,\r\n1,2.0,7,\r\n \r\n1,1E-3,8,\r\n")
        self.sweep("--resume", "--seeds=1", "--vary=x=2,0.001,3")
        self.assertEqual(self.rows(), [["seed", "x", "m"], ["1", "2", "7"], ["1", "0.001", "8"],
                                       ["1", "3", "3"]])

    def test_rows_that_r_pandas_or_an_editor_saved_again_give_the_same_file(self):
        self.project("if (X < 0) { conatus.metric(m, X) }; conatus.metric(n, 7)")
        flags = ("--vary=x=-0.5,2", "--vary=label=tea, iced", "--resume")
        self.sweep(*flags, "--seeds=1:2")
        whole = self.table()
        for name, text in {
            "pandas": ",seed,x,label,m,n,problems\n0,1,-0.5,tea,-0.5,7.0,0\n1,1,2.0, iced,,7.0,0\n",
            "R": '"","seed","x","label","m","n","problems"\n"1",1,-0.5,"tea",-0.5,7,0\n'
                 '"2",1,2," iced",NA,7,0\n',
            "padded": "seed , x , label , m , n , problems\n1 , -0.5 , tea , -0.5 , 7 , 0\n"
                      '1 , 2 ," iced",   , 7 , 0\n',
            "moved": "n,label,problems,x,m,seed\n7,tea,0,-0.5,-0.5,1\n7, iced,0,2,,1\n",
            "typeset": "seed,x,label,m,n,problems\n1,\u22120.5,tea,\u22120.5,7,0\n1,2, iced,,7,0\n",
        }.items():
            with self.subTest(name):
                self.write("r.csv", text)
                self.assertIn("has 2 of the 8 runs", self.sweep(*flags, "--seeds=1:2").stderr)
                self.assertEqual(self.table(), whole)
        self.write("r.csv", ",seed,x,label,m,n,problems\nmy note,1,2,tea,,7,0\n")
        self.assertIn('r.csv:2: "my note" is in a column with no name',
                      self.sweep(*flags, "--seeds=1:2").stderr)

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
        self.assertEqual(self.table(), [["precious"]])
        (self.folder / "r.csv").unlink()
        self.assertIn("whole number", self.sweep("--set=crowd=0.5").stderr)

    def test_think_time_reaches_the_runs_and_the_flags_that_repeat_one(self):
        self.project("true; true; true; conatus.metric(m, conatus.seconds); .fail")
        result = self.sweep("--seeds=1", "--think-time=2s")
        flags = result.stderr.split("the run with ")[1].split(" reported")[0]
        self.assertIn("--think-time 2s", flags)
        seconds = self.table()[1][1]
        self.assertGreaterEqual(float(seconds), 4)
        self.assertIn(f"metric m = {seconds}\n",
                      self.conatus("run", "p.mas2j", *flags.split()).stderr)
        for flags in (["--think-time=1s"], []):
            self.assertIn("(--think-time)", self.sweep("--resume", *flags).stderr)
        self.assertIn("has 1 of", self.sweep("--resume", "--think-time=2000ms").stderr)


class Columns(SweepTest):
    def test_runs_in_which_goals_failed_are_marked_and_averaged_apart(self):
        self.project("conatus.metric(m, X); conatus.metric(problems, 7);"
                     "if (X == 2) { !!missing; !!missing }")
        for flags in ([], ["--resume"]):
            result = self.sweep("--vary=x=1,2", "--seeds=1", "--show=m", *flags)
            self.assertEqual((result.returncode, self.table()), (1, [
                ["seed", "x", "m", "metric_problems", "problems"],
                ["1", "1", "1", "7", "0"], ["1", "2", "2", "7", "2"]]))
            self.assertRegex(" ".join(result.stdout.split()),
                             "x=1 m 1 1 run x=2 m - 0 runs Means of the runs with problems.*above "
                             "x=2 m 2 1 run$")
            self.assertIn("in 1 of 2 runs a goal failed", result.stderr)

    def test_in_version_1_a_column_named_problems_is_a_metric(self):
        self.project("conatus.metric(problems, 7)")
        self.sweep("--seeds=1")
        stamp = self.folder / "r.csv.sweep"
        stamp.write_text(stamp.read_text().replace('"version": 2', '"version": 1'))
        self.write("r.csv", "seed,problems\n1,7\n")
        for seeds in "12":
            self.assertEqual(self.sweep("--resume", f"--seeds=1:{seeds}").returncode, 0)
        self.assertEqual(self.rows(), [["seed", "metric_problems"], ["1", "7"], ["2", "7"]])

    def test_nan_and_infinities_are_numbers(self):
        self.project("conatus.metric(a, 0 / 0); conatus.metric(b, -1 / 0); conatus.metric(c, 1/0)")
        self.write("r.csv", "seed,a,b,c\n1,'-nan,'-inf,inf\n2,NaN,#NAME?,inf\n")
        result = self.sweep("--seeds=1:3", "--resume")
        self.assertEqual(self.rows()[1:], [[seed, "nan", "-inf", "inf"] for seed in "123"])
        self.assertIn("0 runs, without 3 that gave nan or inf", result.stdout)

    def test_semicolons_tabs_and_decimal_commas(self):
        self.project("conatus.metric(m, X + 0.125)")
        flags = ("--resume", "--vary=x=0.5,1", "--vary=label=a;b", "--seeds=1:2")
        self.sweep(*flags)
        whole = self.table()
        for hint, separator, mark, encoding in (
                ("", ";", ".", "utf-8"), ("", ";", ",", "utf-8-sig"),
                ("sep=;\n", ";", ",", "utf-8"), ("", "\t", ".", "utf-16"),
                ("", "\t", ",", "utf-8"), ("", ",", ",", "utf-8")):
            with (self.folder / "r.csv").open("w", encoding=encoding, newline="") as file:
                file.write(hint)
                csv.writer(file, delimiter=separator).writerows(
                    [cell.replace(".", mark) for cell in row] for row in whole[:-1])
            self.assertIn("has 3 of the 4 runs", self.sweep(*flags).stderr)
            self.assertEqual(self.table(), whole)
        self.write("r.csv", "seed\tx\tlabel\tm\n1\t1\ta\t1,125\n")
        self.assertIn("r.csv:2: 1,125 may have decimals or thousands", self.sweep(*flags).stderr)


class OldRows(SweepTest):
    def test_a_file_that_is_not_a_sweeps_is_not_replaced(self):
        self.project("conatus.metric(m, X)")
        for has_stamp in (False, True):
            for text in ("name,age\nann,7\n", "seed,yield\n1,2\n"):
                path = self.write("r.csv", text)
                result = self.sweep()
                self.assertEqual((result.returncode, path.read_text()), (2, text))
                self.assertIn("so it is not replaced", result.stderr)
                self.assertEqual((self.folder / "r.csv.sweep").exists(), has_stamp)
            self.write("r.csv", "")
            self.assertEqual(self.sweep().returncode, 0)

    def test_a_second_sweep_on_one_file_is_refused(self):
        self.project(f"{GATE}; conatus.metric(m, X)")
        first = self.start("--vary=x=1,2", "--seeds=1")
        self.wait_for_rows(1)
        (self.folder / "link.csv").symlink_to("r.csv")
        for out in ("r.csv", "link.csv"):
            second = self.conatus("sweep", ".", "--out", out, "--vary=x=3", "--resume")
            self.assertEqual(second.returncode, 2)
            self.assertIn(f"another sweep is writing {out}", second.stderr)
        self.write("gate", "")
        self.assertEqual((first.wait(100), len(self.rows())), (0, 3))
        self.assertEqual(sorted(path.name for path in self.folder.glob("r.*")),
                         ["r.csv", "r.csv.sweep"])

    def test_a_finished_sweep_stays_until_the_next_has_finished(self):
        self.project(f"{GATE}; conatus.metric(m, X)")
        self.sweep("--vary=x=3,4,5")
        old = self.table()
        flags = ("--vary=x=1,2", "--seeds=1", "--set=crowd=2")
        process = self.start(*flags)
        self.wait_for_rows(1, "r.csv.unfinished")
        process.send_signal(signal.SIGINT)
        self.assertIn("r.csv is as it was", process.communicate(timeout=100)[1])
        self.assertEqual((self.table(), len(old)), (old, 31))
        self.assertIn("r.csv has 30 of the 30", self.sweep("--vary=x=3,4,5", "--resume").stderr)
        self.write("gate", "")
        self.assertIn("r.csv.unfinished has 1 of the 2", self.sweep(*flags, "--resume").stderr)
        self.assertEqual(self.rows(), [["seed", "x", "m"], ["1", "1", "1"], ["1", "2", "2"]])
        self.assertEqual(list(self.folder.glob("*unfinished*")), [])


class FilesThatRunsRead(SweepTest):
    def check_each_edit_is_refused(self, *names):
        self.assertEqual(self.sweep("--seeds=1:3").returncode, 0)
        for name in names:
            path = self.folder / name
            text = path.read_text() if path.exists() else None
            self.write(name, (text or "") + "\n")
            result = self.sweep("--resume", "--seeds=1:4")
            self.assertEqual((result.returncode, len(self.rows())), (2, 4), name)
            self.assertIn(f"other sources or settings ({name})", result.stderr)
            path.unlink() if text is None else path.write_text(text)
        self.write("notes.txt", "unrelated")
        copy = self.folder / "elsewhere"
        shutil.copytree(self.folder, copy, ignore=shutil.ignore_patterns(copy.name))
        result = self.conatus("sweep", copy, "--out", copy / "r.csv", "--resume", "--seeds=1:4")
        self.assertEqual((result.returncode, len(self.table("elsewhere/r.csv"))), (0, 5),
                         result.stderr)

    def test_later_sources_their_includes_and_data(self):
        self.project(""".create_agent(w, "w.asl"); .include("module.asl");
            knn.load("data/t.csv", [linear(size)], kind, _); conatus.metric(m, X)""")
        self.write("src/asl/w.asl", '{ include("inner.asl") }')
        for name in ("src/asl/inner.asl", "module.asl"):
            self.write(name, "b.")
        self.write("data/t.csv", "size,kind\n1,low\n")
        # The last would now be found first.
        self.check_each_edit_is_refused("src/asl/w.asl", "src/asl/inner.asl", "module.asl",
                                        "data/t.csv", "w.asl")

    def test_an_environments_script_and_what_it_names_but_not_what_it_writes(self):
        self.project("conatus.metric(m, X)")
        self.write("env.py", PEER)
        for name in ("helper.py", "config.ini", "my rates.txt", "results.log"):
            self.write(name, "# text\n")
        for command in ('"python3", "-B", "env.py", "--config=config.ini", "results.log"',
                        '"sh", "-c", "exec python3 -B -m env config.ini"'):
            self.write("p.mas2j", f"""MAS p {{ environment: process([{command}])
                                               agents: a; parameters: x = 1; }}""")
            self.check_each_edit_is_refused("env.py", "helper.py", "config.ini", "my rates.txt")
            shutil.rmtree(self.folder / "elsewhere")

    def peer_project(self, body, before=""):
        self.project(body)
        self.write("env.py", before + PEER)
        for name in ("helper.py", "my rates.txt"):
            self.write(name, "# text\n")
        self.write("p.mas2j", """MAS p { environment: process(["python3", "env.py"])
                                          agents: a; parameters: x = 1; }""")

    def test_any_file_of_a_project_with_a_process(self):
        self.peer_project("conatus.metric(m, X)", 'open("data/" + "p" + ".txt").read()\n')
        self.write("data/p.txt", "1")
        self.check_each_edit_is_refused("data/p.txt")
        self.assertEqual((self.folder / "elsewhere/results.log").read_text().count("ran"), 4)

    def test_a_process_may_replace_an_old_result(self):
        self.peer_project("conatus.metric(m, X)", 'open("out.txt", "w").write("same")\n')
        self.write("out.txt", "old")
        for seeds in ("1:3", "1:5"):
            result = self.sweep("--seeds", seeds, "--resume", "--threads=2")
            self.assertEqual((result.returncode, len(self.rows())), (0, int(seeds[2]) + 1))

    def test_an_edit_to_the_data_of_a_process_stops_the_sweep(self):
        self.peer_project(f"{GATE}; conatus.metric(m, X)")
        self.write("results.log", "old")
        flags = ("--vary=x=1,2,3", "--seeds=1")
        process = self.start(*flags)
        self.wait_for_rows(1)
        self.write("my rates.txt", "edited")
        self.write("gate", "")
        self.assertIn("my rates.txt changed during the sweep", process.communicate(timeout=100)[1])
        self.assertEqual((process.returncode, len(self.rows())), (1, 2))
        self.assertIn("other sources or settings (my rates.txt)", self.sweep(*flags).stderr)
        self.write("my rates.txt", "# text\n")
        self.assertEqual((self.sweep(*flags).returncode, len(self.rows())), (0, 4))

    def test_the_names_that_a_run_has_listed(self):
        self.project(""".list_files("data", ".*txt", Files); .list_files(".", "r.*", _);
                        conatus.metric(m, .length(Files))""")
        self.write("data/a.txt", "")
        self.assertEqual(self.sweep("--seeds=1:2").returncode, 0)
        self.write("data/b.csv", "")
        self.assertEqual(self.sweep("--seeds=1:3", "--resume").returncode, 0)
        self.write("data/deep/b.txt", "")
        result = self.sweep("--seeds=1:4", "--resume")
        self.assertEqual((result.returncode, len(self.rows())), (2, 4))
        self.assertIn("other sources or settings (data/{.*txt})", result.stderr)

    def test_what_a_run_has_written_itself_is_not_compared(self):
        shutil.copy(ROOT / "tests/formats/navigation/clone_version1.toml", self.folder / "c.toml")
        self.project("""+b(math.random); .save_agent("saved.asl"); .create_agent(c, "saved.asl");
            navigation.load("c.toml", C); navigation.configure(C, [k(X)], D);
            navigation.save(D, "d.toml"); navigation.load("d.toml", _); conatus.metric(m, X)""")
        for seeds in "12":
            result = self.sweep("--vary=x=1,2", f"--seeds=1:{seeds}", "--threads=1", "--resume")
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_an_edit_during_a_sweep_stops_it(self):
        self.project(f'{GATE}; .create_agent(w, "w.asl")')
        worker = self.write("w.asl", "!g. +!g <- conatus.metric(m, 1).")
        text = worker.read_text()
        flags = ("--vary=x=1,2,3", "--seeds=1")
        process = self.start(*flags)
        self.wait_for_rows(1)
        worker.write_text(text.replace("1", "9"))
        self.write("gate", "")
        self.assertIn("w.asl changed during the sweep", process.communicate(timeout=100)[1])
        self.assertEqual((process.returncode, len(self.rows())), (1, 2))
        self.assertIn("other sources or settings (w.asl)", self.sweep(*flags).stderr)
        worker.write_text(text)
        self.assertEqual(self.sweep(*flags).returncode, 0)
        self.assertEqual([row[2] for row in self.rows()], ["m", "1", "1", "1"])

    def test_so_does_an_edit_to_a_first_source_that_a_run_reads_again(self):
        self.project(f'{GATE}; if (X == 2) {{ .save_agent("s.asl"); .create_agent(w, "b.asl") }}')
        process = self.start("--vary=x=1,2", "--seeds=1")
        self.wait_for_rows(1)
        self.write("b.asl", "edited.")
        self.write("gate", "")
        self.assertIn("b.asl changed during the sweep", process.communicate(timeout=100)[1])
