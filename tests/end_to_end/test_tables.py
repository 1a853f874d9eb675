"""conatus.record, conatus.series and --tables."""

import contextlib
import os
import resource
import shutil
import signal
import subprocess
import time
from xml.etree import ElementTree

from cluster_support import ClusterTest
from simulating import SimulationTest
from support import CONATUS

CENSUS = """for (.range(Day, 1, 3)) { conatus.record(census(day(Day), draw(math.random + X)));
    conatus.series(total, Day * X + math.random, sum); .wait(500) }"""
# A run with x = 2 goes on only once the file `gate` exists.
GATED = CENSUS + '; while (X == 2 & .list_files(".", "gate", [])) { .wait(1) }'
DEATHS = """conatus.record(census(n(1)));
    if (X > 0) { conatus.record(deaths(n(1))); conatus.series(dead, 1, sum) }"""
SWEEP = ("sweep", "p.mas2j", "--vary=x=0.5,2,-1", "--seeds=1:3")


class TableTest(SimulationTest):
    def project(self, body, count=2):
        self.write("p.mas2j", f'MAS p {{ agents: a #{count}; parameters: x = 1; t = "a"; }}')
        self.write("a.asl", f"!g. +!g : conatus.parameter(x, X) <- {body}.")

    def text(self, name):
        return (self.folder / name).read_text("utf-8")

    def tables_in(self, folder):
        return sorted(path.name for path in (self.folder / folder).glob("*.csv*"))

    def run_project(self, *flags, seed=7, **options):
        return self.conatus("run", "p.mas2j", "--clock=virtual", f"--seed={seed}", "--tables=out",
                            "--strict", *flags, **options)

    def sweep(self, name, *flags):
        return self.conatus(*SWEEP, f"--out={name}.csv", f"--tables={name}", *flags)

    def assert_same_tables(self, one, other):
        self.assertEqual(sorted(os.listdir(self.folder / one)), ["census.csv", "series.csv"])
        for name in ("/census.csv", "/series.csv", ".csv"):
            self.assertEqual(self.text(one + name), self.text(other + name))


class OfARun(TableTest):
    def test_columns_and_cells(self):
        self.project("""conatus.record(census(age(-3.5), town("Leeds"))); .wait(1500);
            conatus.record(census(town(york), more([1, f("a")]), t(1 / 0)))""", 1)
        self.assertEqual(self.run_project().returncode, 0)
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [".last_run", "census.csv"])
        self.assertEqual(self.text("out/census.csv"), "seed,t,agent,age,town,more,field_t\n"
                         '7,0,a,-3.5,Leeds,,\n7,1.5,a,,york,"[1,f(""a"")]",inf\n')

    def test_text_stays_text(self):
        self.write("who.csv", 'name,says\n=cmd(),"+a,b"\n@ann,"-x\ny"\n')
        self.write("a.asl", "+says(S) <- conatus.record(talk(says(S))).")
        self.write("p.mas2j", 'MAS p { agents: a from "who.csv"; }')
        self.run_project()
        self.assertEqual([(row["agent"], row["says"]) for row in self.table("out/talk.csv")],
                         [("'=cmd()", "'+a,b"), ("'@ann", "'-x\ny")])

    def test_a_bad_row_fails_its_goal_with_or_without_tables(self):
        for row, error in {"census(34)": "needs a name and one value", "3": "expected a row",
                           "census(age(_))": "unbound variable", "c(a(1), a(2))": "field a twice",
                           "'../x'(a(1))": "a table's name"}.items():
            result = self.run_source(f"!g. +!g <- conatus.record({row}).", "--strict")
            self.assertEqual(result.returncode, 1)
            self.assertIn(error, result.stderr)

    def test_a_series_has_a_point_for_each_instant(self):
        self.project("""for (.range(Day, 1, 2)) { if (.my_name(a1)) { V = Day } else { V = 10 };
            for (.member(How, [sum, mean, least, most, count])) { conatus.series(How, V, How) };
            .wait(1000) }""")
        result = self.run_project()
        self.assertEqual([row["t"] + row["agent"] + row["name"] + row["value"]
                          for row in self.table("out/series.csv")],
                         "0count2 0least1 0mean5.5 0most10 0sum11 "
                         "1count2 1least2 1mean6 1most10 1sum12".split())
        self.assertIn("metric sum = 12\n", result.stderr)

    def test_a_series_is_not_mixed_up(self):
        for body, error in {"conatus.series(s, 1)": "both set",
                            "conatus.series(s, 1, sum); conatus.metric(s, 1, sum)":
                                "both as a metric and as a series"}.items():
            self.project(body)
            self.assertIn(error, self.run_project().stderr)

    def test_it_replaces_only_the_table_of_a_run(self):
        self.project(CENSUS)
        for _ in range(2):
            self.assertEqual(self.run_project().returncode, 0)
            self.assertEqual(len(self.table("out/census.csv")), 6)
        for text in ("name,age\nann,3\n", "seed,t,agent\n1,0,a\n2,0,a\n",
                     "seed,x,t,agent\n1,1,0,a\n"):
            self.write("out/census.csv", text)
            result = self.run_project()
            self.assertEqual((result.returncode, self.text("out/census.csv")), (1, text))
            self.assertEqual(result.stderr.count("so it is not replaced"), 1)
        self.assertEqual(self.conatus("run", "p.mas2j", "--tables=a.asl").returncode, 2)

    def test_no_table_is_left_with_the_rows_of_the_last_run(self):
        self.project(DEATHS)
        self.run_project()
        old = self.text("out/deaths.csv")
        self.write("out/copy.csv", old)
        self.assertEqual(self.run_project("--set=x=0").returncode, 0)
        self.assertEqual(self.tables_in("out"), ["census.csv", "copy.csv", "deaths.csv.old",
                                                 "series.csv.old"])
        self.assertEqual(self.text("out/deaths.csv.old"), old)
        self.run_project()
        self.succeed("sweep", "p.mas2j", "--set=x=0", "--out=runs.csv", "--tables=out")
        self.assertNotIn("deaths.csv", self.tables_in("out"))

    def test_ctrl_c_gives_no_point_from_only_some_of_the_agents(self):
        self.project("""conatus.series(total, 1, sum); .wait(1000);
            if (.my_name(a2)) { for (.range(N, 1, 1e9)) { conatus.record(census(n(N))) } };
            conatus.series(total, 1, sum)""")
        with subprocess.Popen([CONATUS, "run", "p.mas2j", "--tables=out", "--clock=virtual"],
                              cwd=self.folder, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and not (self.folder / "out/census.csv").exists():
                time.sleep(0.01)
            run.send_signal(signal.SIGINT)
        self.assertEqual([(row["t"], row["value"]) for row in self.table("out/series.csv")],
                         [("0", "2")])
        numbers = [int(row["n"]) for row in self.table("out/census.csv")]
        self.assertEqual(numbers, list(range(1, numbers[-1] + 1)))

    def test_rows_reach_the_disk_while_it_runs(self):
        self.project("conatus.record(census(n(1))); .wait(1e9)")
        path = self.folder / "out/census.csv"
        with subprocess.Popen([CONATUS, "run", "p.mas2j", "--tables=out"], cwd=self.folder) as run:
            while run.poll() is None and not (path.exists() and len(self.table(path)) == 2):
                time.sleep(0.01)
            second = self.run_project()
            run.kill()
        self.assertIn("another run or sweep is writing", second.stderr)
        self.assertEqual(len(self.table(path)), 2)

    def test_a_full_disk_leaves_the_old_table_and_whole_rows(self):
        def fill_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        self.project("for (.range(N, 1, 20000)) { conatus.record(census(n(N))) }")
        self.write("out/census.csv", "seed,t,agent\n1,0,a\n")
        result = self.run_project(preexec_fn=fill_disk)
        self.assertEqual((result.returncode, result.stderr.count("cannot write")), (1, 1))
        self.assertEqual(self.text("out/census.csv"), "seed,t,agent\n1,0,a\n")
        self.assertRegex(self.text("out/census.csv.unfinished"),
                         r"\Aseed,t,agent,n\n(7,0,a\d,\d+\n)+\Z")


class OfASweep(TableTest):
    def test_rows_are_those_of_each_run_in_order(self):
        self.project("if (X == 0.5) { for (.range(_, 1, 300000)) { _ = 1 } }; " + CENSUS +
                     "; if (X == 2) { conatus.record(census(b(1))) }"
                     " else { conatus.record(census(a(1))) }")
        self.assertEqual([self.sweep(name, "--threads", name).returncode for name in "14"], [0, 0])
        self.assert_same_tables("4", "1")
        rows = self.table("4/census.csv")
        self.assertEqual(list(rows[0]), ["seed", "x", "t", "agent", "day", "draw", "a", "b"])
        self.assertEqual([(row["x"], row["seed"]) for row in rows[::8]],
                         [(x, seed) for x in ("0.5", "2", "-1") for seed in "123"])
        self.run_project("--set=x=2", seed=3)
        self.assertEqual([row["draw"] for row in self.table("out/census.csv")],
                         [row["draw"] for row in rows[40:48]])

    def test_a_parameter_may_be_named_like_a_column(self):
        self.project("conatus.record(census(x(X)))", 1)
        self.sweep("r", "--vary=t==1")
        self.assertTrue(self.text("r/census.csv").startswith(
            "seed,x,parameter_t,t,agent,field_x\n1,0.5,'=1,0,a,0.5\n"))

    def test_a_failed_run_leaves_no_rows(self):
        self.project(CENSUS + "; if (X == 2) { .stopMAS(0, 3) }")
        self.assertEqual(self.sweep("r").returncode, 1)
        self.assertEqual({row["x"] for row in self.table("r/census.csv")}, {"0.5", "-1"})

    def interrupt(self, name, how, rows_file):
        (self.folder / "gate").unlink(missing_ok=True)
        command = [CONATUS, *SWEEP, f"--out={name}.csv", f"--tables={name}", "--threads=1"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE,
                              start_new_session=True) as sweep:
            while sweep.poll() is None:
                with contextlib.suppress(FileNotFoundError):
                    if len(self.table(rows_file)) == 3:
                        os.killpg(sweep.pid, how)
                        break
                time.sleep(0.01)
        self.write("gate", "")

    def test_it_goes_on_after_an_interruption(self):
        self.project(GATED)
        self.write("gate", "")
        self.sweep("whole")
        for name, how in (("interrupted", signal.SIGINT), ("killed", signal.SIGKILL)):
            self.interrupt(name, how, f"{name}.csv")
            self.assertEqual(self.table(f"{name}/census.csv"), self.table("whole/census.csv")[:18])
            self.assertIn("has 3 of the 9 runs", self.sweep(name).stderr)
            self.assert_same_tables(name, "whole")

    def test_the_old_tables_stay_until_the_new_sweep_has_finished(self):
        self.project(GATED)
        self.write("gate", "")
        self.sweep("whole")
        self.sweep("r", "--set=t=old", "--until=600ms")
        old = self.text("r/census.csv")
        self.interrupt("r", signal.SIGKILL, "r.csv.unfinished")
        self.assertEqual(self.text("r/census.csv"), old)
        self.assertIn("has 3 of the 9 runs", self.sweep("r").stderr)
        self.assert_same_tables("r", "whole")

    def test_resume_adds_runs_even_after_a_spreadsheet(self):
        self.project(CENSUS)
        self.sweep("whole")
        for name, resave in {
            "plain": lambda lines: lines,
            "european": lambda lines: ["\ufeff"] + [
                line.replace(",", ";").replace(".", ",").replace("\n", "\r\n;;\r\n")
                for line in lines],
            "mac": lambda lines: [line.replace("\n", "\r") for line in lines],
            "pandas": lambda lines: [f"{number or ''},{line}" for number, line in enumerate(lines)],
            "r": lambda lines: ['"","seed"' + lines[0].removeprefix("seed")] + [
                f'"{number}",{line}' for number, line in enumerate(lines[1:], 1)],
            "torn": lambda lines: lines + ["3,0.5,0,a1,1,0.25\n", "3,0.5"],
            "sorted": lambda lines: lines[:1] + sorted(lines[1:], key=lambda line: line[0]),
        }.items():
            self.conatus(*SWEEP[:-1], "--seeds=1:2", f"--out={name}.csv", f"--tables={name}")
            path = self.folder / name / "census.csv"
            path.write_bytes("".join(resave(self.text(path).splitlines(True))).encode())
            self.assertIn("has 6 of the 9 runs", self.sweep(name, "--resume").stderr)
            self.assert_same_tables(name, "whole")

    def test_resume_never_leaves_a_table_short(self):
        self.project(CENSUS)
        self.conatus(*SWEEP, "--out=r.csv")
        self.assertIn("other sources or settings (--tables)", self.sweep("r", "--resume").stderr)
        self.sweep("r")
        whole = self.text("r/census.csv")
        self.write("r/census.csv", whole[:whole.rindex("3,-1")])
        self.assertIn("has lost some of this sweep's rows", self.sweep("r", "--resume").stderr)
        self.write("r/census.csv", "," + whole.replace("\n", "\nmine,"))
        self.assertIn('census.csv:2: column 1 has "mine", but the header gives it no name',
                      self.sweep("r", "--resume").stderr)
        self.write("r/census.csv", whole.replace("2,0.5,", "2,1,"))
        self.assertIn("census.csv:8: the seed and parameters of this row are those of no run",
                      self.sweep("r", "--resume").stderr)
        shutil.rmtree(self.folder / "r")
        self.assertIn("census.csv had rows of this sweep, and is gone",
                      self.sweep("r", "--resume").stderr)

    def test_no_table_is_left_with_the_rows_of_the_sweep_that_it_replaces(self):
        self.project(DEATHS)
        sweep = ("sweep", "p.mas2j", "--seeds=1:2", "--out=r.csv")
        self.succeed(*sweep, "--tables=r")
        old = self.text("r/deaths.csv")
        self.succeed(*sweep, "--tables=r", "--set=x=0")
        self.assertEqual(self.tables_in("r"), ["census.csv", "deaths.csv.old", "series.csv.old"])
        self.assertEqual(self.text("r/deaths.csv.old"), old)
        self.succeed(*sweep, "--tables=r")
        self.assertEqual(self.text("r/deaths.csv"), old)
        self.succeed(*sweep)
        self.succeed(*sweep, "--set=x=0")
        self.assertEqual(self.tables_in("."), ["r.csv", "r.csv.sweep", "r.series.csv.old"])

    def test_it_replaces_its_own_tables_and_no_others(self):
        self.project(CENSUS)
        self.sweep("r")
        whole = self.text("r/census.csv")
        self.assertEqual((self.sweep("r").returncode, self.text("r/census.csv")), (0, whole))
        (self.folder / "r.csv.sweep").unlink()
        self.assertEqual((self.sweep("r", "--resume").returncode, self.text("r/census.csv")),
                         (0, whole))
        result = self.conatus(*SWEEP, "--out=other.csv", "--tables=r", "--set=t=b")
        self.assertIn("a table of another sweep", result.stderr)
        self.assertEqual((result.returncode, self.text("r/census.csv")), (1, whole))

    def test_the_plot_has_a_band_for_each_condition_with_resumed_runs_too(self):
        self.project(CENSUS.replace("total", '"<b>&"'))
        self.conatus(*SWEEP, "--out=whole.csv", "--plot=whole.svg")
        self.conatus(*SWEEP[:-1], "--seeds=1:1", "--out=r.csv")
        result = self.conatus(*SWEEP, "--out=r.csv", "--resume", "--plot=r.svg")
        self.assertIn("the series are in r.series.csv", result.stderr)
        self.assertEqual(len(self.table("r.series.csv")), 27)
        self.assertEqual(self.text("r.svg"), self.text("whole.svg"))
        plot = ElementTree.fromstring(self.text("r.svg"))
        bands = plot.findall(".//{*}polygon")
        self.assertEqual([len(band.get("points").split()) for band in bands], [6, 6, 6])
        self.assertLessEqual({"<b>& over time", "x=0.5", "x=2", "x=-1"}, set(plot.itertext()))


class OnSeveralRanks(ClusterTest, TableTest):
    def test_a_run(self):
        self.project(CENSUS, 5)
        self.run_project()
        self.mpirun(2, "run", "p.mas2j", "--clock=virtual", "--seed=7", "--tables=spread")
        for name in ("census.csv", "series.csv"):
            self.assertEqual(self.text("spread/" + name), self.text("out/" + name))

    def test_a_sweep(self):
        self.project(CENSUS, 1000)
        self.sweep("alone")
        self.mpirun(3, *SWEEP, "--out=spread.csv", "--tables=spread", "--threads=1")
        self.assert_same_tables("spread", "alone")
