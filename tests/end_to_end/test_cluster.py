"""A few layouts for each subject, since mpirun is slow to start. test_full_cluster.py has all."""

import os
import signal
import subprocess
import time

from cluster_support import CASES, PROBE, TRACE, ClusterTest, launcher
from support import CONATUS, ROOT

# An environment that reports how a conatus of its own fares, and then serves nothing.
NESTING_ENVIRONMENT = """import subprocess, sys
inner = subprocess.run([sys.argv[1], "run", "inner.asl"], capture_output=True, text=True,
                       timeout=100)
open("inner.out", "w").write(inner.stdout + inner.stderr)
"""


class SameAsOneProcess(ClusterTest):
    def test_all_that_agents_can_do_to_each_other(self):
        project = self.copy(ROOT / "tests/cluster/mixed")
        (project / "saved").mkdir()
        alone = self.compare_runs([(3, "tcp")], project, "--threads", "2")
        self.compare_runs([(2, "shared memory")], project, *TRACE, "--trace-skip", "goal")
        for sign in ("100000", "[copy_1] 3", "[twin] 2", "has 20 ms left", "polled from"):
            self.assertIn(sign, alone.stdout)
        for sign in ("further problems in this place", "still blocked"):
            self.assertIn(sign, alone.stderr)

    def test_deaths_with_mail_and_questions_under_way(self):
        alone = self.compare_runs([(3, "shared memory")], ROOT / "tests/cluster/deaths")
        for sign in ("[boss] timeout", "[boss] slow(1)", "[victim4] is new", "[boss] has 100 ms"):
            self.assertIn(sign, alone.stdout)
        self.assertNotIn("ghost", alone.stdout)
        self.assertEqual(alone.returncode, 7)

    def test_a_batch_that_goes_in_parts(self):
        self.write("m.mas2j", "MAS m { agents: a; b; }")
        self.write("a.asl", """!grow(22, "0123456789").
            +!grow(0, Text) <- .send(b, askOne, echo(Text, _), echo(_, Back));
                               Back == Text; .print(.length(Back)).
            +!grow(Left, Text) <- .concat(Text, Text, Twice); !grow(Left - 1, Twice).""")
        self.write("b.asl", "echo(Text, Text).")
        alone = self.compare_runs([(2, "shared memory")], ".")
        self.assertEqual(alone.stdout, f"[a] {10 << 22}\n")

    def test_plugins_and_an_environment(self):
        alone = self.compare_runs([(3, "shared memory")], ROOT / "tests/cluster/natives", *PROBE,
                                  *TRACE)
        for sign in ("gave up", "is served", "no echo", "needs a number", "comes after ticket"):
            self.assertIn(sign, alone.stdout)

    def test_the_annotations_of_an_action_that_fails(self):
        self.write("w.toml", 'version = 2\nobjects = [{class = "actor", name = "a", at = [0, 0]}]')
        self.write("m.mas2j", 'MAS m { environment: world("w.toml") agents: a at "1"; }')
        self.write("a.asl", """!g. +!g <- go(moon).
            -!g[env_failure_reason(Reason), error_msg(Why)] <- .print(Reason, ": ", Why).""")
        self.assertEqual(self.compare_runs([(2, "shared memory")], ".").stdout,
                         "[a] unknown_object(moon): there is no object moon\n")

    def test_an_environment_in_another_process(self):
        project = self.copy(ROOT / "examples/greenhouse")
        path = project / "greenhouse.mas2j"
        path.write_text(path.read_text("utf-8").replace("gardener;", 'gardener at "1";'), "utf-8")
        self.compare_runs([(2, "tcp")], project)

    def test_conformance_cases(self):
        self.compare_runs([(1, "tcp"), (2, "tcp")], CASES / "comm_kqml_override")
        self.compare_runs([(3, "shared memory")], CASES / "agent_jag_shutdown")

    def test_benchmarks(self):
        self.compare_runs([(1, "shared memory"), (3, "tcp")], self.small_benchmark("ring"))
        self.compare_runs([(2, "shared memory")], self.small_benchmark("spawn"))

    def test_a_sweep_of_the_bar(self):
        self.compare_sweeps_of_the_bar([(2, "shared memory"), (3, "tcp")])


class Ranks(ClusterTest):
    def test_blocks_and_pins_and_serial_actions_on_rank_zero(self):
        self.write("m.mas2j", """MAS m { agents: far a.asl at "5"; a #6; left a.asl at "west";
                                 right a.asl at "east"; also a.asl at "east"; }""")
        self.write("a.asl", """!g. +!g <- .wait(20); probe.own_process(Own); probe.process(Zero);
                               .print(Own, " ", Zero).""")
        result = self.mpirun(3, "run", ".", *PROBE, "--stats", "--profile")
        rows = {name[1:-1]: ids for name, *ids in map(str.split, result.stdout.splitlines())}
        homes = [rows[name][0] for name in ("a1", "a3", "a5")]
        self.assertEqual({name: homes.index(own) for name, (own, _) in rows.items()},
                         {"far": 2, "a1": 0, "a2": 0, "a3": 1, "a4": 1, "a5": 2, "a6": 2,
                          "left": 0, "right": 1, "also": 1})
        self.assertEqual({zero for _, zero in rows.values()}, {homes[0]})
        self.assertEqual([self.statistics(result)[f"rank {rank}"].split()[0] for rank in range(3)],
                         ["3", "4", "3"])
        self.assertRegex(result.stderr, r" 10 +10 +40  a.asl:1  \+!g")

    def test_a_drawn_seed_is_shared_and_shown(self):
        self.write("m.mas2j", "MAS m { agents: a #4; }")
        self.write("a.asl", "!g. +!g <- .print(math.random).")
        spread = self.mpirun(2, "run", ".", "--stats")
        alone = self.conatus("run", ".", "--stats", "--seed", self.statistics(spread)["seed"])
        self.assertEqual(spread.stdout, alone.stdout)
        self.assertEqual(self.statistics(spread)["cycles"], self.statistics(alone)["cycles"])

    def test_a_host_object_fails_the_send_that_would_take_it_away(self):
        self.write("m.mas2j", 'MAS m { agents: a at "1"; near b.asl at "1"; far b.asl at "0"; }')
        self.write("b.asl", """+!take(_) <- .print(taken).
                               +!ask <- .send(a, askOne, box(_), Answer); .print(Answer).
                               -!ask[error(Kind), error_msg(Why)] <- .print(Kind, ": ", Why).""")
        self.write("a.asl", """!g. +!g <- probe.own_box(1, Box); +box(Box); .set.add(Set, f(Box));
            !try({.send(near, achieve, take(Set))}); !try({.send(far, achieve, take(Set))});
            !try({probe.echo(Box, _)}); probe.own_ticket(_); !try({probe.local_ticket(_)});
            .send(far, achieve, ask).
            +!try(Body) <- Body. -!try(_)[error_msg(Why)] <- .print(Why).""")
        result = self.mpirun(2, "run", ".", *PROBE)
        self.assertIn("[near] taken\n", result.stdout)
        self.assertRegex(result.stdout.replace("[near] taken\n", ""), r"""(?x)^
            \[a\].*host\ object,\ and\ cannot\ travel\ from\ rank\ 1\ to\ far\ on\ rank\ 0.*\n
            \[a\]\ probe.echo:.*host\ object,\ and\ cannot\ travel\ to\ rank\ 0.*\n
            \[a\]\ probe.local_ticket:\ the\ state\ of\ a\ cannot\ serve\ both.*\n
            \[far\]\ ask_failed:\ a\ could\ not\ answer:.*is\ a\ host\ object.*\n$""")

    def test_a_run_of_a_sweep_that_fails_on_another_rank(self):
        self.write("m.mas2j", "MAS m { parameters: x = 0; agents: a; }")
        self.write("a.asl", """!g. +!g : conatus.parameter(x, 2) <- .stopMAS(0, 4).
                               +!g <- conatus.metric(m, 5).""")
        result = self.mpirun(2, "sweep", ".", "--vary", "x=1:3:1", "--seeds", "1", "--threads", "1",
                             "--out", "r.csv")
        self.assertEqual(result.returncode, 1)
        self.assertIn("--set x=2 failed: it stopped with status 4", result.stderr)
        self.assertEqual((self.folder / "r.csv").read_text("utf-8"),
                         "seed,x,m,problems\n1,1,5,0\n1,3,5,0\n")

    def test_a_child_does_not_take_itself_for_a_rank(self):
        self.write("m.mas2j", f"""MAS m {{ environment: process(["python3", "e.py", "{CONATUS}"])
                                  agents: inner #2; }}""")
        self.write("e.py", NESTING_ENVIRONMENT)
        self.write("inner.asl", "!g. +!g <- .print(alone).")
        self.mpirun(2, "run", ".", "--clock", "virtual")
        self.assertEqual((self.folder / "inner.out").read_text("utf-8"), "[inner] alone\n")

    def test_without_a_launcher_nothing_of_mpi_is_loaded(self):
        self.write("a.asl", "")
        result = self.launch(["env", "LD_DEBUG=files", CONATUS, "run", "a.asl"])
        self.assertIn("libc.so", result.stderr)
        self.assertNotRegex(result.stderr, r"libmpi|mpi\.so")


class Refusals(ClusterTest):
    def refused(self, result, pattern):
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertRegex(result.stderr, pattern)
        self.assertEqual(result.stderr.count("error:"), 1)

    def test_a_project_that_reads_shared_state(self):
        self.refused(self.mpirun(2, "run", ROOT / "examples/bar"),
                     r"(?s)\.asl:\d+:\d+: error: .* reads shared state.*spread a sweep of it")

    def test_a_bad_option_is_reported_once(self):
        result = self.mpirun(3, "run", "a.asl", "--nope")
        self.assertEqual((result.returncode, result.stderr.count("--nope")), (2, 1))

    def test_ranks_with_different_options(self):
        self.write("a.asl", "")
        for flag, refusal in (("--limit=agents=5", "an option"), ("--nope", "rank 1 .*--nope")):
            self.refused(self.launch([*launcher(), "-n", "1", CONATUS, "run", "a.asl", ":",
                                      "-n", "1", CONATUS, "run", "a.asl", flag]), refusal)

    def test_the_viewer(self):
        self.refused(self.mpirun(2, "run", ROOT / "examples/hello", "--view"), "--view needs")

    def test_snapshots_and_watching(self):
        hello = ROOT / "examples/hello"
        self.assertEqual(self.conatus("run", hello, "--save", "a.snapshot").returncode, 0)
        for flags in (["--save", "b.snapshot", hello], ["--restore", "a.snapshot"],
                      ["--watch", hello]):
            self.refused(self.mpirun(2, "run", *flags), f"{flags[0]} needs every agent")

    def test_ranks_with_different_sources(self):
        for folder in "ab":
            self.write(f"{folder}/m.mas2j", "MAS m { agents: x; }")
            self.write(f"{folder}/x.asl", f"!g. +!g <- .print({folder}).")
        for command in (["run"], ["sweep", "--out", "r.csv"]):
            result = self.launch([*launcher(), "-n", "1", CONATUS, *command, "a", ":",
                                  "-n", "1", CONATUS, *command, "b"])
            self.refused(result, "ranks 0 and 1 loaded different sources: .*x.asl")

    def test_a_source_that_loads_late_and_differs(self):
        for folder in "ab":
            self.write(f"{folder}/x.asl", '!g. +!g <- .create_agent(late, "late.asl").')
            self.write(f"{folder}/late.asl", f"!g. +!g <- .print({folder}).")
        result = self.launch([*launcher(), "-n", "1", CONATUS, "run", "a/x.asl", ":",
                              "-n", "1", CONATUS, "run", "b/x.asl"])
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("ranks 0 and 1 loaded different sources: late.asl", result.stderr)

    def on_two_copies(self, *arguments):
        return self.launch([*launcher(), "-n", "1", CONATUS, *arguments, "a", ":",
                            "-n", "1", CONATUS, *arguments, "b"])

    def test_a_data_file_that_differs(self):
        for folder in "ab":
            self.write(f"{folder}/m.mas2j", "MAS m { agents: x #2; }")
            self.write(f"{folder}/x.asl", '!g. +!g <- probe.own_file("data", Text); .print(Text).')
            self.write(f"{folder}/data", "one")
        self.assertEqual(self.on_two_copies("run", *PROBE, "--clock=virtual").stdout,
                         "[x1] one\n[x2] one\n")
        self.write("b/data", "two")
        result = self.on_two_copies("run", *PROBE, "--clock=virtual")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("data is not the same on rank 0", result.stderr)

    def test_a_sweep_keeps_no_row_from_a_rank_with_other_files(self):
        for value, folder in enumerate("ab"):
            self.write(f"{folder}/m.mas2j", "MAS m { agents: x; }")
            self.write(f"{folder}/x.asl", '!g. +!g <- .create_agent(late, "late.asl").')
            self.write(f"{folder}/late.asl", f"!g. +!g <- conatus.metric(m, {value}).")
        result = self.on_two_copies("sweep", "--out=r.csv", "--threads=1", "--seeds=1:2")
        self.assertEqual(result.returncode, 1)
        self.assertIn("late.asl changed during the sweep, or differs between", result.stderr)
        self.assertEqual((self.folder / "r.csv").read_text("utf-8"), "seed,m,problems\n1,0,0\n")


class Deaths(ClusterTest):
    def start(self, *arguments):
        """Each of the two ranks leaves its process's id in a file."""
        script = 'echo $$ >"rank$OMPI_COMM_WORLD_RANK"; exec "$@"'
        command = [word for word in launcher() if word != "--quiet"]
        job = subprocess.Popen([*command, "-n", "2", "sh", "-c", script, "sh", CONATUS, *arguments],
                               cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                               stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        self.addCleanup(job.communicate)
        self.addCleanup(job.terminate)
        return job

    def kill_rank_one(self, job):
        os.kill(int((self.folder / "rank1").read_text("utf-8")), signal.SIGKILL)
        _, errors = job.communicate(timeout=60)
        self.assertNotEqual(job.returncode, 0)
        self.assertRegex(errors, "rank 1 .* exited on signal 9")
        return errors

    def test_a_rank_that_dies_ends_a_run(self):
        self.write("m.mas2j", "MAS m { agents: a #2; }")
        self.write("a.asl", "!g. +!g <- .print(up); while (true) { .wait(1) }.")
        job = self.start("run", ".")
        self.assertEqual(job.stdout.readline(), "[a1] up\n")
        self.kill_rank_one(job)

    def test_a_sweep_keeps_its_rows_and_resumes(self):
        self.write("m.mas2j", "MAS m { parameters: x = 0; agents: a; }")
        self.write("a.asl", """!g. +!g : conatus.parameter(x, X)
            <- while (X > 2 & .list_files(".", "gate", [])) { }; conatus.metric(m, X * 2).""")
        sweep = ("sweep", ".", "--vary", "x=1:6:1", "--seeds", "1", "--threads", "1",
                 "--out", "r.csv")
        job = self.start(*sweep)
        rows = self.folder / "r.csv"
        while job.poll() is None and (not rows.exists() or rows.read_text().count("\n") < 3):
            time.sleep(0.05)
        self.kill_rank_one(job)
        self.assertEqual(rows.read_text(), "seed,x,m,problems\n1,1,2,0\n1,2,4,0\n")
        self.write("gate", "")
        result = self.mpirun(3, *sweep)
        self.assertIn("resuming: r.csv has 2 of the 6 runs", result.stderr)
        self.assertEqual(rows.read_text(),
                         "seed,x,m,problems\n" + "".join(f"1,{x},{x * 2},0\n" for x in range(1, 7)))
