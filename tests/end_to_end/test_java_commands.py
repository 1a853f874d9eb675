"""The other commands, on projects with Java."""

import csv
import signal
import subprocess

from java_support import JavaTest
from support import CONATUS, ROOT

COUNTER = "static int count; "


class Commands(JavaTest):
    def test_ctrl_c_stops_the_environment_in_the_middle_of_an_action(self):
        self.world('System.out.println("acting"); nap(1_000_000); return true;',
                   members='public void stop() { System.out.println("stopped"); }')
        self.project("!main. +!main <- act.")
        self.interrupt_and_expect_a_stop()

    def test_ctrl_c_does_so_while_a_condition_sleeps(self):
        self.world(members='public void stop() { System.out.println("stopped"); }')
        self.action("my.rest", 'System.out.println("acting"); Thread.sleep(999_999); return true;')
        self.project("!main. +!main : my.rest <- .wait(1000000).")
        self.interrupt_and_expect_a_stop()

    def interrupt_and_expect_a_stop(self):
        with subprocess.Popen(["env", "--default-signal=INT", CONATUS, "run", self.folder],
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            self.addCleanup(process.kill)
            self.assertEqual(process.stdout.readline(), "acting\n")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(timeout=200), ("stopped\n", ""))
        self.assertEqual(process.returncode, -signal.SIGINT)

    def test_a_sweep_has_fresh_runs_and_watches_the_sources(self):
        def sweep(*flags):
            return self.conatus("sweep", ".", "--vary", "x=1,2", "--out", "r.csv", *flags)

        report = 'conatus.Experiment.metric("y", ++count * conatus.Experiment.number("x"));'
        self.world(init=report, members=COUNTER)
        self.project("", "parameters: x = 1;")
        self.assertEqual(sweep("--seeds=1").returncode, 0)
        self.assertEqual(sweep("--seeds=1:2", "--resume").returncode, 0)
        with (self.folder / "r.csv").open(encoding="utf-8") as file:
            self.assertCountEqual([(row["x"], row["y"]) for row in csv.DictReader(file)],
                                  2 * [("1", "1"), ("2", "2")])
        self.world(init=report + "count++;", members=COUNTER)
        result = sweep("--seeds=1:3", "--resume")
        self.assertEqual(result.returncode, 2)
        self.assertIn("r.csv holds a sweep with other sources", result.stderr)

    def test_each_test_has_fresh_static_fields(self):
        self.action("my.count", "return un.unifies(args[0], new NumberTermImpl(++count));", COUNTER)
        self.project("")
        self.write("t.asl", '{include("conatus/testing.asl")}' + "".join(
            f"@[test] +!{name} <- my.count(N); !assert_equals(1, N)." for name in ("one", "two")))
        result = self.conatus("test", ".")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn("2 passed", result.stdout)

    def test_check_knows_the_classes_and_starts_no_environment(self):
        self.world(init='throw new IllegalStateException("started");')
        self.action("my.near", "return true;")
        self.project("!main. +!main : my.near(1) <- act.")
        result = self.conatus("check", "--strict", ".")
        self.assertEqual((result.stderr, result.returncode), ("", 0))
        self.project("!main. +!main : my.naer(1) <- act.")
        self.assertIn("did you mean my.near?", self.conatus("check", ".").stderr)
        self.action("my.near", "return;")
        self.project("!main. +!main : my.near(1) <- act.")
        result = self.conatus("check", ".")
        self.assertEqual(result.returncode, 2)
        self.assertIn("near.java:3:", result.stderr)

    def test_a_save_is_refused_before_the_run_and_names_the_class(self):
        self.action("my.near", "return true;")
        self.project("!main. +!main : my.near(1) <- .print(ran).")
        result = self.conatus("run", ".", "--save", "run.snapshot")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("my.near keeps its state in Java", result.stderr)
        self.assertFalse((self.folder / "run.snapshot").exists())

    def test_the_depot_example_delivers_every_crate_once(self):
        for seed in range(3):
            result = self.conatus("run", ROOT / "examples/depot", "--strict", "--clock=virtual",
                                  f"--seed={seed}", "--set", "crates=9", "--until=1h")
            cells = [line.split()[-1] for line in result.stdout.splitlines() if "brought" in line]
            self.assertEqual((len(cells), len(set(cells))), (9, 9))
            self.assertEqual(result.stdout.count("no crate is left"), 2)
            self.assertRegex(result.stderr, r"\Ametric last_delivery = [\d.]+\n\Z")
