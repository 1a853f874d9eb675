import os
import pty
import re
import signal
import subprocess

from support import CONATUS, CommandTest

HELLO = "!g. +!g <- .print(hi)."
DOOMED = "!g. +!g <- .fail."


class Run(CommandTest):
    def test_takes_a_project_its_folder_or_sources(self):
        self.write("my project/ann.asl", HELLO)
        self.write("other/bob.asl", HELLO)
        self.write("my project/p.mas2j", "MAS p { agents: ann; }")
        for path in ("my project", "my project/p.mas2j", "my project/ann.asl"):
            self.assertEqual(self.conatus("run", path).stdout, "[ann] hi\n")
        self.assertEqual(self.conatus("run", "my project/ann.asl", "other/bob.asl").stdout,
                         "[ann] hi\n[bob] hi\n")

    def test_a_source_path_may_start_at_the_working_directory(self):
        self.write("src/lib/ann.asl", HELLO)
        self.write("src/p.mas2j", 'MAS p { agents: ann; aslSourcePath: "src/lib"; }')
        self.assertEqual(self.conatus("run", "src/p.mas2j").stdout, "[ann] hi\n")

    def test_bad_input_is_status_2_and_says_why(self):
        self.write("a.asl", HELLO)
        self.write("bad.asl", "oops(")
        self.write("two/a.mas2j", "")
        self.write("two/b.mas2j", "")
        for arguments, reason in [
            ([], "Usage"), (["run"], "required"), (["run", "no.asl"], "cannot find no.asl"),
            (["run", "."], "holds no .mas2j or .jcm file"), (["run", "two"], "several projects"),
            (["run", "bad.asl"], "bad.asl:1:5: error"), (["run", "a.asl", "--nope"], "--nope"),
            (["a.asl"], "type conatus run a.asl"), (["rnu"], "did you mean run?"),
            (["fly"], "there is no command fly"),
            (["run", "a.asl", "--until", "9"], "such as 500ms"),
            (["run", "a.asl", "--clock", "slow"], "real or virtual"),
            (["run", "a.asl", "--speed", "2"], "add --clock virtual"),
            (["run", "a.asl", "--seed=-1"], "whole number"),
            (["run", "a.asl", "--threads", "0"], "from 1 to 1024"),
        ]:
            with self.subTest(arguments):
                result = self.conatus(*arguments)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(reason, result.stderr)

    def test_help_and_version(self):
        self.assertIn("--keep-alive", self.conatus("run", "--help").stdout)
        self.assertRegex(self.conatus("--version").stdout, r"^conatus \d+\.\d+\.\d+\n$")

    def test_a_quiet_agent_prints_bare_text_and_no_log(self):
        result = self.run_source("!g. +!g <- .verbose(0); .print(a); .log(info, x); .println(b).")
        self.assertEqual(result.stdout, "ab\n")

    def test_exit_status(self):
        self.assertEqual(self.run_source("!g. +!g <- .stopMAS(0, 7).").returncode, 7)
        self.assertEqual(self.run_source(DOOMED).returncode, 0)
        self.assertEqual(self.run_source(DOOMED, "--strict").returncode, 1)
        self.assertEqual(self.run_source(DOOMED + " -!g.", "--strict").returncode, 0)

    def test_a_failure_shows_the_seed_that_repeats_it(self):
        source = "!g. +!g <- .print(math.random); .fail."
        first = self.run_source(source)
        seed = first.stderr.split("--seed ")[1].strip()
        self.assertEqual(self.run_source(source, "--seed", seed).stdout, first.stdout)
        self.assertNotEqual(self.run_source(source, "--seed", seed + "1").stdout, first.stdout)

    def test_a_failure_names_the_rule_that_refused_every_option(self):
        result = self.run_source("select__option(_, _, {@_ +!a : _ <- _}, _).\n"
                                 "!b.\n+!b.\n+!b : late.\n+!b <- true.")
        self.assertEqual(result.stderr.splitlines()[:11], [
            "a.asl:2:2: error: no applicable plan for +!b",
            "  1 | select__option(_, _, {@_ +!a : _ <- _}, _).",
            f"    | {'-' * 42} only a plan that select__option accepts is used",
            "  2 | !b.",
            "    |  ^",
            "  3 | +!b.",
            "    | --- applicable, but select__option did not choose it",
            "  4 | +!b : late.",
            "    |       ---- late is false",
            "  5 | +!b <- true.",
            "    | --- applicable, but select__option did not choose it"])

    def test_until_works_on_either_clock_even_in_an_endless_query(self):
        ticks = "!t. +!t <- .wait(3600000); .print(hour); !t."
        self.assertEqual(self.run_source(ticks, "--clock=virtual", "--until=150m").stdout,
                         "[a] hour\n" * 2)
        for source in (ticks, "p :- p. !g. +!g : p.", "p :- p. !g. +!g <- X = .count(p)."):
            self.assertEqual(self.run_source(source, "--until=100ms").returncode, 0)

    def test_speed_paces_the_virtual_clock(self):
        counts = self.statistics(self.run_source("!g. +!g <- .wait(20000).", "--clock=virtual",
                                                 "--speed=100", "--stats"))
        self.assertEqual(counts["virtual time"], "20.000 s")
        self.assertGreaterEqual(float(counts["wall time"].split()[0]), 0.2)

    def test_keep_alive_stays_until_ctrl_c(self):
        path = self.write("a.asl", HELLO)
        with subprocess.Popen([CONATUS, "run", path, "--keep-alive", "--stats"], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            self.assertEqual(process.stdout.readline(), "[a] hi\n")
            self.assertRaises(subprocess.TimeoutExpired, process.wait, 0.3)
            process.send_signal(signal.SIGINT)
            self.assertIn("cycles", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, -signal.SIGINT)

    def test_colour_only_on_a_terminal_and_not_with_no_color(self):
        path = self.write("a.asl", "!g. +!g <- .print(hi); .fail.")
        for no_color, coloured in (("", True), ("1", False)):
            reader, writer = pty.openpty()
            subprocess.run([CONATUS, "run", path], stdout=writer, stderr=writer, check=True,
                           env={**os.environ, "NO_COLOR": no_color})
            self.assertEqual(b"\x1b[" in os.read(reader, 4096), coloured)
            os.close(reader)
            os.close(writer)
        piped = self.conatus("run", path)
        self.assertNotIn("\x1b", piped.stdout + piped.stderr)

    def test_a_wait_in_a_library_is_one_warning_at_the_users_own_line(self):
        errors = self.run_source("""{ include("conatus/testing.asl") } !g.
            +!g <- !assert_true(true); .wait(a) ||| (.wait(b) |&| .wait(c)).""").stderr
        self.assertEqual(errors.count("warning"), 1)
        errors = self.run_source("""{ include("conatus/task.asl") } !g.
            +!g <- !task::postpone(task).""").stderr
        self.assertRegex(errors, r"(?m)^a.asl:2:\d+: warning: .* still waiting for .*world::")

    def test_an_idle_plan_may_wait_but_its_subgoals_may_not(self):
        errors = self.run_source("""!serve. !rest.
            @serving[idle] +!serve <- .wait(request) ||| .wait(closing) ||| !call.
            @[idle] +!rest <- .wait(false).
            +!call <- .wait(reply).""").stderr
        self.assertEqual(re.findall("still waiting for (.*)", errors), ["reply"])

    def test_profile_counts_by_plan_and_rule(self):
        result = self.run_source("even(N) :- N mod 2 == 0.\n!g(4).\n+!g(0).\n"
                                 "+!g(N) : even(N) <- !g(N - 1).\n+!g(N) <- true; !g(N - 1).",
                                 "--profile")
        rows = {line.split()[5]: line.split()[2:5] + line.split()[6:]
                for line in result.stderr.splitlines()[1:]}
        self.assertEqual(rows, {"a.asl:1": ["4", "4", "0", "even(N)"],
                                "a.asl:3": ["5", "1", "1", "+!g(0)"],
                                "a.asl:4": ["4", "2", "2", "+!g(N)"],
                                "a.asl:5": ["2", "2", "2", "+!g(N)"]})


class Check(CommandTest):
    def test_parses_each_file_alone(self):
        self.write("a.asl", '{include("missing.asl")} +!g <- .unknown; X = my.f(1) + 1.')
        self.write("p.mas2j", "MAS p { environment: World agents: nobody; }")
        result = self.conatus("check", "--syntax-only", "a.asl", "p.mas2j")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_searches_a_folder_or_else_the_working_directory(self):
        self.write("shop/notes.txt", "not AgentSpeak (")
        self.assertIn("shop holds no .mas2j", self.conatus("check", "--syntax-only", "shop").stderr)
        self.write("shop/good.asl", '{include("missing.asl")}')
        result = self.conatus("check", "--syntax-only")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))
        self.write("shop/src/a.asl", "a(")
        self.write("shop/p.mas2j", "MAS p {")
        for paths in ([], ["shop"]):
            result = self.conatus("check", "--syntax-only", *paths)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, r"(?s)^shop/p\.mas2j:1:.*\nshop/src/a\.asl:1:2:")

    def test_reports_every_bad_file(self):
        self.write("a.asl", "a(")
        self.write("b.asl", "b")
        result = self.conatus("check", "--syntax-only", "a.asl", "missing.asl", "b.asl")
        self.assertEqual(result.returncode, 2)
        for text in ("a.asl:1:2:", "cannot read missing.asl", "b.asl:1:2:"):
            self.assertIn(text, result.stderr)
