"""conatus test"""

import os
import shlex
import subprocess
import xml.etree.ElementTree as ElementTree

from support import CONATUS, IS_SANITIZED, CommandTest

ASSERTIONS = '{ include("conatus/testing.asl") }\n'
JASON = '{ include("$jasonJar/test/jason/inc/tester_agent.asl") }\n'


class TestingTest(CommandTest):
    def run_tests(self, source, *flags):
        self.write("a.asl", ASSERTIONS + source)
        return self.conatus("test", "a.asl", *flags)

    def assert_verdicts(self, result, status, *lines):
        verdicts = [" ".join(line.split()) for line in result.stdout.splitlines()
                    if line.startswith(("ok ", "FAIL ", "ERROR "))]
        self.assertEqual((verdicts, result.returncode), (list(lines), status),
                         result.stdout + result.stderr)

    def assert_fails(self, source, message, *flags):
        result = self.run_tests(source, *flags)
        self.assert_verdicts(result, 1, "FAIL a.asl:t")
        self.assertIn(message, result.stdout)
        return result.stdout


class Verdicts(TestingTest):
    def test_a_failure_shows_both_values_at_its_line(self):
        result = self.run_tests('@[test] +!good <- .print(unseen).\n'
                                '@[test] +!bad <- .print(seen); !check("2").\n'
                                '+!check(X) <- !assert_equals(1 + 1, X).\n')
        self.assertEqual((result.stdout, result.stderr, result.returncode), ("""\
ok    a.asl:good
FAIL  a.asl:bad
    [a] seen
    a.asl:4:16: error: expected 2, but got "2"
      4 | +!check(X) <- !assert_equals(1 + 1, X).
        |                ^~~~~~~~~~~~~~~~~~~~~~~
      note: agent a, in +!check("2"), called from +!bad at a.asl:3
1 passed, 1 failed
""", "", 1))

    def test_each_assertion_passes_and_fails(self):
        rows = [
            ("equals([1, a], [1, a])", "equals([1, 2], [2, 1])", "expected [1,2], but got [2,1]"),
            ("equals(n::a, n::a)", "equals(n::a, a)", "expected n::a, but got a"),
            ("equals(a[x], a[x])", "equals(1, X)", "expected 1, but got an unbound variable"),
            ("equals(1, 1.05, 0.1)", "equals(1, 2, 0.1)", "expected 1 +/- 0.1, but got 2"),
            ("not_equals(1, 2)", "not_equals(a, a)", "expected any value but a, but got a"),
            ("not_equals(n::a, a)", "not_equals(1, X)", "but got an unbound variable"),
            ("contains([f(1)], f(_))", "contains([1], X)", "with an unbound variable"),
            ("false(.list(1))", "false(.lisst([]))", "cannot tell whether this holds: unknown"),
            ("false(1 > 2)", "false(X + 1 < 2)", "cannot tell whether this holds"),
            ("true(n::b(X) & X > 0)", "true(n::b(2))", "the agent believes n::b(1)"),
            ("true(1 < 2)", "true(X)", "expected an unbound variable to hold"),
            ("false(n::b(2))", "false(n::b(_))", "not to hold, but it does"),
            ("contains([n::a], n::a)", "contains([1], 2)", "with 2, but got [1]"),
            ("not_contains([1], 2)", "not_contains(x, 2)", "without 2, but got x"),
            ("greater_than(2, 1)", "greater_than(1, 1)", "expected more than 1, but got 1"),
            ("greater_than_equals(1, 1)", "greater_than_equals(a, 1)", "at least 1, but got a"),
            ("between(1, 1, 2)", "between(3, 1, 2)", "expected from 1 to 2, but got 3")]
        result = self.run_tests("n::b(1).\n" + "".join(
            f"@[test] +!p{n} <- !assert_{good}.\n@[test] +!f{n} <- !assert_{bad}.\n"
            for n, (good, bad, _) in enumerate(rows)))
        for n, (good, bad, message) in enumerate(rows):
            self.assertIn(f"ok    a.asl:p{n}\n", result.stdout, good)
            self.assertIn(message, result.stdout.split(f"FAIL  a.asl:f{n}\n")[1].split("\nok")[0])

    def test_each_starts_afresh_once_the_initial_goals_rest(self):
        body = "<- !assert_true(n(1)); -+n(2); !assert_equals(0, conatus.seconds); .wait(1e6).\n"
        self.assert_verdicts(
            self.run_tests(f"!set_up. +!set_up <- !a; +n(1). +!a. @[test] +!t {body}"
                           f"@named[atomic, test] +!u {body} @[test] +!t <- !force_failure(own)."),
            1, "ok a.asl:t", "ok a.asl:u", "FAIL a.asl:t")

    def test_no_mishap_looks_like_a_pass(self):
        for source, message in [
                ("@[test] +!t <- !force_failure(\"no\"). -!t.", "error: no\n"),
                ("@[test] +!t <- ?missing. -!_.", "the test goal ?missing has no answer"),
                ("@[test] +!t <- !u. +!u <- ?missing; !force_failure(x). -!_.", "cannot rescue"),
                ("@[test] +!t <- !assert_equal(1, 2). -!_.", "no relevant plan for +!assert_equal"),
                ("@[test] +!t <- !!assert_equal(1, 2). -!_.", "cannot rescue"),
                ("@[test] +!t <- !assert_equal(1, 2). +!_.", "assertion was never checked"),
                ("@[test] +!t <: b <- .drop_intention(t).", "was dropped"),
                ("@[test] +!t <: b <- !!u. +!u <- .wait(1); .drop_desire(t).", "was dropped"),
                ("@[test] +!t <: b <- .send(self, unachieve, t).", "was dropped"),
                ("@[test] +!t <: b <- .send(self, unachieve, t); .wait(1).", "was dropped"),
                ("@[test] +!t <- .create_agent(b); .send(b, achieve, g).", "+!g"),
                ("@[test] +!t <- !missing.", "no relevant plan for +!missing"),
                ("@[test] +!t : missing.", "missing is false"),
                ("+!t. @[test] +!t <- .fail.", "another plan took its goal"),
                ("@[test] +!t <- .drop_intention(t); true.", "was dropped"),
                ("@[test] +!t <- .kill_agent(a); .wait(1).", "was killed"),
                ("@[test] +!t <- .stopMAS; .wait(1).", "was stopped before the test ended"),
                ("@[test] +!t <- .stopMAS(0, 3).", "stopped with status 3"),
                ("@[test] +!t <- !!u; .wait(1). +!u <- .fail.", "the plan called .fail"),
                ("@[test] +!t : not b <- +b; !t; .wait(1); .fail. +!t.", "the plan called .fail"),
                ("@[test] +!t <- .fail. -!t <- .wait(1); !assert_true(b).", "expected b to hold"),
                ("@[test] +!t <- .wait(1) |&| .drop_intention(t).", "was dropped"),
                ("@[test] +!t <- .send(self, unachieve, t); .wait(1).", "was dropped"),
                ("@[test] +!t <- for (.range(_, 1, 5)) { .send(self, hum, x) };"
                 " .wait(1); .send(self, achieve, g); .wait(1).", "+!g"),
                ("@[test] +!t <- .create_agent(b); .send(b, achieve, g); .wait(1).", "+!g")]:
            with self.subTest(source):
                self.assert_fails(source, message)

    def test_a_forgotten_include_is_pointed_out(self):
        for plans in ["", "-!_."]:
            self.write("a.asl", "@[test] +!t <- !assert_equals(1, 2). " + plans)
            result = self.conatus("test", "a.asl")
            self.assert_verdicts(result, 1, "FAIL a.asl:t")
            self.assertIn('assertions come from { include("conatus/testing.asl") }', result.stdout)

    def test_what_a_test_leaves_going_need_not_end(self):
        patience = ["--time-limit=150s"] if IS_SANITIZED else []
        result = self.run_tests("""
            @[test] +!busy <- !!spin.
            @[test] +!slow <- !!later.
            @[test] +!rescued <- !!missing; .wait(noted).
            +!spin <- +b; -b; !spin. +!later <- .wait(1); .fail. -!_ <- +noted.""", *patience)
        self.assert_verdicts(result, 0, "ok a.asl:busy", "ok a.asl:slow", "ok a.asl:rescued")

    def test_time_passes_while_an_assertion_is_to_come(self):
        self.write("b.asl", "+!work[source(A)] <- .wait(5000); .send(A, tell, done).")
        for source in [
                "@[test] +!t <- !!check. +!check <- .wait(600000); !assert_equals(1, N).",
                "@[test] +!t <- !force_pass; !!u. +!u <- .wait(9); +b. +b <- !assert_equals(1, N).",
                '@[test] +!t <- .at("now + 1 h", {+!u}). +!u <- !assert_equals(1, N).',
                '@[test] +!t <- .at("now + 1 h", "+!u"). +!u <- !assert_equals(1, N).',
                "@[test] +!t <- !!after(u). +!after(G) <- .wait(9); !G. "
                "+!u <- !assert_equals(1, N).",
                "@[test] +!t <- !!u. +!u <- for (.member(X, [1, N])) "
                "{ .wait(9); !assert_equals(1, X) }.",
                '@[test] +!t <- .create_agent(b, "b.asl"); .send(b, achieve, work).'
                "+done <- !assert_equals(1, N).",
                "!tick. +!tick <- .wait(1); !tick. @[test] +!t <- !!u."
                "+!u <- .wait(50); !assert_equals(1, N)."]:
            with self.subTest(source):
                self.assert_fails(source.replace("N", "2"), "expected 1, but got 2")
                self.assert_verdicts(self.run_tests(source.replace("N", "1")), 0, "ok a.asl:t")

    def test_an_assertion_that_is_never_reached_fails(self):
        self.write("b.asl", ASSERTIONS + "!u. +!u <- .wait(9); !assert_true(true).")
        start = "@[test] +!t <- !assert_true(true); "
        for source in [
                start + "!!u. +!u <- .wait(never); A.",
                start + "!!u. +!u <- .wait(never); !v. +!v <- A.",
                start + "!!u. +!u <- .wait(1e9); A.",
                start + "!!u; .wait(1); .drop_desire(u). +!u <- .wait(9); A.",
                start + "!!u; .wait(1); .stopMAS. +!u <- .wait(9); A.",
                start + '.create_agent(b, "b.asl"); .wait(1); .kill_agent(b).',
                start + "!!u(1); !!u(2). +!u(N) <- .wait(N == 1); A.",
                start + "?missing; A. -!t.",
                start + ".succeed_goal(t); A.",
                start + "!u. +!u <: b <- +b; A.",
                start + "+b; !u. +!u <: b <- A.",
                start + "(.wait(9); A) ||| .wait(1).",
                "@[test] +!t <- for (.member(_, [])) { A }.",
                "@[test] +!t <- !u. +!u : b <- A. +!u."]:
            with self.subTest(source):
                self.assert_fails(source.replace(" A", " !assert_equals(1, 1)"), "never reached")
        self.assert_fails(start + '.at("now + 2 d", {+!u}). +!u <- !assert_true(b).',
                          "an assertion was still to come")

    def test_what_repeats_for_ever_is_not_simulated_to_the_end(self):
        for plans in [
                "+!tick <- .wait(10); A; !tick.",
                "+!tick <- while (true) { .wait(10); A }.",
                "+!tick <- .wait(10); !tock. +!tock <- A; !tick.",
                "+!tick <- .wait(10); !check; !tick. +!check <- A.",
                '+!tick <- A; .at("now + 10 ms", {+!tick}).',
                "+!tick <- +b; -b; A; !tick.",
                "+!tick <- .wait(10); if (b) { A }; !tick.",
                "+!tick <- .wait(10); if (b) { !force_failure(b) }; !tick.",
                "+!tick <- .wait(10); !tick. -!tick <- !force_failure(b)."]:
            with self.subTest(plans):
                plans = plans.replace(" A", " !assert_true(conatus.seconds < 20)")
                pause = "" if "+b" in plans else ".wait(100);"
                result = self.run_tests(f"@[test] +!t <- !!tick; {pause} !force_pass. {plans}",
                                        "--time-limit=100s")
                self.assert_verdicts(result, 0, "ok a.asl:t")

    def test_a_monitor_does_not_hide_an_assertion_that_comes_much_later(self):
        monitor = "+!tick <- .wait(10); !assert_true(true); !tick. @[test] +!t <- !!tick; "
        for source in ["!!c. +!c <- .wait(30000); !assert_equals(1, N).",
                       '.at("now + 30 s", {+!c}). +!c <- if (true) { !assert_equals(1, N) }.',
                       "!!c(1); !!c(2). +!c(X) <- .wait(X * 15000); !assert_true(X + N < 4)."]:
            with self.subTest(source):
                self.assert_fails(monitor + source.replace("N", "2"), "expected",
                                  "--time-limit=100s")
                result = self.run_tests(monitor + source.replace("N", "1"), "--time-limit=100s")
                self.assert_verdicts(result, 0, "ok a.asl:t")

    def test_what_a_test_has_started_may_fail_later(self):
        for plans, message in [
                ("+!c <- .wait(1000); .fail. -!c <- !assert_equals(1, 2).", "expected 1"),
                ("+!c <- .wait(1000); .fail. -!_ <- !assert_equals(1, 2).", "expected 1"),
                ("+!c <- .wait(1000). ^!c[state(finished)] <- !assert_equals(1, 2).", "expected 1"),
                ("+!c <- .wait(1000); .fail.", "the plan called .fail"),
                ('+!c <- .at("now + 1 h", {+!d}). +!d <- .fail.', "the plan called .fail")]:
            with self.subTest(plans):
                self.assert_fails("@[test] +!t <- !!c. " + plans, message)
        self.assert_verdicts(self.run_tests("!c. +!c <- .wait(1000); .fail. @[test] +!t."), 0,
                             "ok a.asl:t")

    def test_so_it_may_not_be_left_waiting_before_its_assertions(self):
        for plans in ["+!c <- .wait(never); for (.member(X, [1])) { !assert_equals(X, 2) }.",
                      "+!c <- .wait(never); if (true) { !assert_equals(1, 2) }.",
                      "+!c : go <- !assert_equals(1, 2). +!c <- !c.",
                      "+!c : go <- !assert_equals(1, 2). +!c <- .wait(10); !c."]:
            with self.subTest(plans):
                self.assert_fails("@[test] +!t <- !!c; !assert_true(true). " + plans,
                                  "never reached", "--time-limit=100s")

    def test_a_goal_that_its_condition_cuts_short_fails(self):
        for body in ["+b; !assert_equals(1, 2)", "+b; .fail", "!!u; .wait(9); .print(late)"]:
            self.assert_fails(f"@[test] +!t <: b <- {body}. +!u <- +b.", "dropped by its <:")
        result = self.run_tests("@[test] +!t <: true <- !assert_equals(1, 2).")
        self.assert_verdicts(result, 1, "FAIL a.asl:t")

    def test_assertions_that_need_not_be_reached(self):
        result = self.run_tests("""
            @[test] +!either <- if (b) { !assert_true(b) } else { !assert_false(b) }.
            @[test] +!guarded <- if (b) { !force_failure(b) }.
            @[test] +!raises <- .fail; !assert_true(false). -!raises.
            @[test] +!excused <- if (b) { !assert_true(b) }; !force_pass.
            @[test] +!forks <- !assert_false(b) |&| .wait(1); !assert_false(b).
            @[test] +!watches <- !!watch.
            @[test] +!stops_watching <- !!watch; .wait(90000); .drop_desire(watch).
            @[test] +!other_plan <- !case(1).
            +!watch <- .wait(60000); !assert_false(b); !watch.
            +!case(1). +!case(2) <- !assert_true(b).""", "--time-limit=100s")
        self.assertIn("8 passed, 0 failed", result.stdout)

    def test_think_time_passes_and_set_up_and_late_work_still_count(self):
        source = """!set_up. +!set_up <- for (.range(N, 1, 20)) { +n(N) }.
            @[test] +!t <- !assert_true(n(20)); !assert_greater_than(conatus.seconds, 20); !!u.
            +!u <- true; true; true; ?n(LAST)."""
        result = self.run_tests(source.replace("LAST", "20"), "--think-time=1s")
        self.assert_verdicts(result, 0, "ok a.asl:t")
        self.assert_fails(source.replace("LAST", "21"), "n(21)", "--think-time=1s")
        busy = "n(0). !count. +!count : n(N) <- -+n(N + 1); !count. @[test] +!t <- .wait(100)."
        self.assert_verdicts(self.run_tests(busy, "--think-time=1ms", "--time-limit=100s"), 0,
                             "ok a.asl:t")

    def test_every_way_of_achieving_the_goal_passes(self):
        result = self.run_tests("""
            @[test] +!handled <- .fail. -!handled <- .wait(5).
            @[test] +!inapplicable : not b <- +b; !inapplicable. -!inapplicable <- .wait(5).
            @[test] +!stops <- .stopMAS.
            @[test] +!polls <- if (conatus.seconds < 1) { .wait(100); !polls }.
            @[test] +!forks <- .wait(1) |&| .wait(2).
            @[test] +!races <- .wait(2) ||| .wait(1).
            @[test] +!cut <- .succeed_goal(cut); .fail.
            @[test] +!until <: b <- +b; .wait(never).
            @[test] +!believes <- +b.
            @[test] +!walks <- .findall(N, .range(N, 1, 100000), List); !walk(List).
            +!walk([]). +!walk([_ | Rest]) <- !walk(Rest).""", "--time-limit", "100s")
        self.assertIn("10 passed, 0 failed", result.stdout)

    def test_one_that_never_ends_fails_and_says_where_it_is(self):
        self.assert_fails("@[test] +!t <- .wait(door).", "a.asl:2:16: error: the test is blocked")
        self.assert_fails("@[test] +!t <- .wait(3600000); !t.", "after 86400 s on the virtual")
        self.assert_fails("@[test] +!t <- .wait(2000).", "waiting until 2 s", "--until", "1s")
        for source in ["@[test] +!t <- while (true) { +b(math.random); -b(_) }.",
                       "@[test] +!t <- X = .count(.range(_, 1, 1e15) & false)."]:
            self.assert_fails(source, "after 0.2 s (--time-limit)", "--time-limit", "200ms")


class Finding(TestingTest):
    def test_a_project_brings_its_world_parameters_and_agents(self):
        self.write("p/w.toml", 'version = 1\nobjects = [{ name = "bob", class = "actor", '
                               'at = [3, 4] }]\n')
        self.write("p/p.mas2j", 'MAS p { parameters: size = 1; environment: world("w.toml") '
                                'agents: bob; }')
        self.write("p/src/agt/bob.asl", ASSERTIONS + "@[test] +!walks <- world::go([0, 0]).")
        self.write("p/tests/shared.asl",
                   "@[test] +!sized <- !assert_true(conatus.setting(size, 0, 2)).")
        self.write("p/tests/visitor.asl", ASSERTIONS + '{ include("shared.asl") }\n'
                   "@[test] +!sees <- !assert_true(world.position(bob, [3, 4]));"
                   " .send(bob, tell, hello).")
        self.write("p/unused.asl", "this is not AgentSpeak")
        expected = ["ok p/src/agt/bob.asl:walks", "ok p/tests/visitor.asl:sized",
                    "ok p/tests/visitor.asl:sees"]
        for path in [".", "p", "p/p.mas2j"]:
            self.assert_verdicts(self.conatus("test", path, "--set", "size=2"), 0, *expected)
        self.assert_verdicts(self.conatus("test", "p/tests/visitor.asl", "--filter", "s"), 1,
                             "FAIL p/tests/visitor.asl:sized", expected[2])
        self.folder /= "p/tests"
        self.assert_verdicts(self.conatus("test", "visitor.asl", "--filter", "sees"), 0,
                             "ok visitor.asl:sees")

    def test_an_agent_runs_its_own_tests_though_a_test_includes_its_source(self):
        self.write("p.mas2j", "MAS p { agents: bob; }")
        self.write("bob.asl", "@[test] +!own <- not .my_name(bob).")
        self.write("x.asl", '{ include("bob.asl") } @[test] +!t.')
        self.assert_verdicts(self.conatus("test", "."), 1, "FAIL bob.asl:own", "ok x.asl:t")

    def test_a_label_without_its_brackets_is_pointed_out(self):
        self.write("a.asl", "@[test] +!t.")
        for label in ("@test", "@Test", "@[Test]", "@[test(fast)]", "@test[X]", "@l[X, TEST]"):
            self.write("b.asl", f"{label} +!u(X) <- .fail.")
            self.assertIn(f"b.asl:1:{len(label) + 2}: warning: this plan is not",
                          self.conatus("test", ".").stderr)

    def test_a_label_may_have_variables(self):
        result = self.run_tests("@[test, X] +!t(X). @l[Y, test | _] +!u. @[Other] +!v <- .fail.")
        self.assert_verdicts(result, 0, "ok a.asl:t(X)", "ok a.asl:u")
        self.assertEqual(result.stderr, "")

    def test_with_no_path_it_tests_the_working_directory(self):
        self.assertIn("found no tests", self.conatus("test").stderr)
        self.write("tests/a.asl", "@[test] +!t.")
        self.assert_verdicts(self.conatus("test"), 0, "ok tests/a.asl:t")

    def test_limits_apply_to_loading_and_to_running(self):
        deep = "@[test] +!t <- !deep(50). +!deep(0). +!deep(N) <- !deep(N - 1); true."
        self.assert_fails(deep, "the limit depth=20", "--limit=depth=20")
        self.assert_fails("@[test] +!t <- for (.range(N, 1, 1e9)) { +b(N) }.", "memory=30000000",
                          "--limit=memory=3e7", "--time-limit=100s")
        nested = f"@[test] +!t <- X = {'f(' * 300}a{')' * 300}."
        self.assertEqual(self.run_tests(nested).returncode, 2)
        self.assertEqual(self.run_tests(nested, "--limit=nesting=400").returncode, 0)

    def test_the_filter_takes_a_part_or_a_whole_name(self):
        source = "@[test] +!add. @[test] +!add_up. @[test] +!other."
        self.assert_verdicts(self.run_tests(source, "--filter", "add"), 0,
                             "ok a.asl:add", "ok a.asl:add_up")
        self.assert_verdicts(self.run_tests(source, "--filter", "a.asl:add"), 0, "ok a.asl:add")

    def test_bad_input_is_refused(self):
        self.write("none/a.asl", "+!g.")
        self.write("b.asl", "@[test] +!t.")
        self.write("c.asl", "@[test] +belief.")
        for name in ["two/x.mas2j", "two/y.mas2j", "two/t.asl"]:
            self.write(name, "@[test] +!t.")
        for arguments, message in [(["none"], "found no tests"), (["gone"], "cannot find gone"),
                                   (["b.asl", "--filter", "zz"], "no test has zz"),
                                   (["b.asl", "--time-limit", "0s"], "above zero"),
                                   (["b.asl", "--junit", "b.asl"], "would be overwritten"),
                                   (["c.asl"], "must be the plan for a goal"),
                                   (["two"], "name the project too")]:
            with self.subTest(arguments):
                result = self.conatus("test", *arguments)
                self.assertEqual(result.returncode, 2)
                self.assertIn(message, result.stdout + result.stderr)


class Reports(TestingTest):
    def test_junit_keeps_text_as_text_and_counts_a_broken_file(self):
        self.write("a&b.asl", ASSERTIONS + '@[test] +!good.\n'
                   '@[test] +!bad <- .print("\x01\uffff]]>"); !assert_equals("<é>", 1).')
        self.write("broken.asl", "@[test] +!t <- (.")
        self.assert_verdicts(self.conatus("test", ".", "--junit", "out.xml"), 2,
                             "ok a&b.asl:good", "FAIL a&b.asl:bad", "ERROR broken.asl")
        root = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual([int(root.get(key)) for key in ["tests", "failures", "errors"]], [3, 1, 1])
        bad = root.find("testsuite[@name='a&b.asl']/testcase[@name='bad'][@line='3']")
        self.assertEqual(bad.find("failure").get("message"), 'expected "<é>", but got 1')
        self.assertIn("]]>", bad.find("system-out").text)
        self.assertIn("broken.asl:1", root.find("*/*/error").text)

    def test_junit_is_well_formed_when_a_files_name_is_not_utf8(self):
        self.write(os.fsdecode(b"caf\xe9.asl"), "@[test] +!t.")
        subprocess.run([CONATUS, "test", ".", "--junit", "out.xml"], cwd=self.folder,
                       capture_output=True, check=False)
        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual(suite.get("name"), "caf\ufffd.asl")

    def test_coverage_adds_up_over_tests(self):
        result = self.run_tests("+!g(1).\n+!g(2).\n+!g(3).\n-!g(_).\n"
                                "@[test] +!t <- !g(1). @[test] +!u <- !g(3).", "--coverage")
        self.assertIn("coverage: 2 of 4 plans were used; these never were:\n"
                      "  a.asl:3  +!g(2)\n  a.asl:5  -!g(_)\n", result.stdout)


class Seeds(TestingTest):
    def test_it_finds_a_race_that_the_plain_run_misses_and_replays_it(self):
        self.write("my shop/shop.mas2j", "MAS shop { agents: bank; clerk; }")
        self.write("my shop/bank.asl", "+!charge(Who) : funded[source(Who)] <- "
                   ".send(Who, tell, paid(yes)). +!charge(Who) <- .send(Who, tell, paid(no)).")
        self.write("my shop/clerk.asl", "+!buy[source(Who)] <- .send(bank, achieve, charge(Who)).")
        self.write("my shop/buyer.asl", ASSERTIONS + """
            @[test] +!pays <- .send(bank, tell, funded); .send(clerk, achieve, buy);
                              .wait(paid(_)); !assert_true(paid(yes)).""")
        self.assert_verdicts(self.conatus("test", "my shop"), 0, "ok my shop/buyer.asl:pays")
        found = self.conatus("test", "my shop", "--seeds", "1:50")
        self.assert_verdicts(found, 1, "FAIL my shop/buyer.asl:pays")
        self.assertIn("the agent believes paid(no)", found.stdout)
        command = shlex.split(found.stdout.split("to replay it:\n")[1].splitlines()[0])
        replayed = self.conatus(*command[1:])
        self.assertEqual(replayed.stdout.splitlines()[:-1], found.stdout.splitlines()[:-1])

    def test_a_pair_stays_in_order_no_time_passes_and_the_dead_get_nothing(self):
        self.write("echo.asl", "+n(N)[source(Who)] <- .send(Who, tell, back(N)).")
        result = self.run_tests("""
            @[test] +!t <- for (.member(Name, [b, c])) { .create_agent(Name, "echo.asl") };
               for (.range(N, 1, 9)) { .send([b, c], tell, n(N)) };
               .kill_agent(c); .create_agent(c, "echo.asl");
               .wait(log([_, _, _, _, _, _, _, _, _]));
               !assert_true(log([9, 8, 7, 6, 5, 4, 3, 2, 1]));
               !assert_equals(0, conatus.seconds);
               .send(c, askAll, n(_), Heard); !assert_equals([], Heard).
            log([]).
            @[atomic] +back(N)[source(b)] : log(Log) <- -+log([N | Log]).""", "--seeds", "1:30")
        self.assert_verdicts(result, 0, "ok a.asl:t")


class JasonsTests(TestingTest):
    def test_they_run_unchanged_in_jasons_layout(self):
        self.write("app.mas2j", "MAS app { environment: some.JavaWorld agents: counter; }")
        self.write("src/agt/counter.asl", "+!count <- +counted.")
        self.write("src/test/jason/asl/t.asl", JASON + """{ include("counter.asl") }
            @[test] +!first <- !count; !assert_equals([1, 2], [2, 1]); !force_pass.
            @[test] +!leans <- !assert_true(counted).
            @[test] +!mocks <- !create_mock_agent(m); .send(m, achieve, unknown);
               .send(m, tellHow, "+!g[source(A)] <- .send(A, tell, done)."); .send(m, achieve, g);
               !wait_idle(m); !assert_true(done); !assert_equals(0.001, conatus.seconds).
            @[test] +!measures <- !check_performance(nap, 2, Mean); !assert_equals(5000000, Mean).
            @[test] +!late <- !!later.
            @[test] +!wrong <- !assert_equals([1, 2], [1]).
            +!nap <- .wait(5).
            +!later <- .wait(1000); !force_failure("late").""")
        name = "src/test/jason/asl/t.asl"
        self.assert_verdicts(self.conatus("test", "."), 1, f"ok {name}:first",
                             f"ok {name}:leans (only after the tests above it)", f"ok {name}:mocks",
                             f"ok {name}:measures", f"FAIL {name}:late", f"FAIL {name}:wrong")

    def test_the_agents_own_failures_count_whatever_its_name(self):
        self.write("a,b.asl", JASON + "@[test] +!t <- !!missing.")
        self.assert_verdicts(self.conatus("test", "."), 1, "FAIL a,b.asl:t")

    def test_the_assertions_can_be_included_alone(self):
        self.write("a.asl", '{ include("$jasonJar/test/jason/inc/test_assert.asl") }'
                            "@[test] +!t <- !assert_equals([a, b], [b, a]);"
                            " !assert_contains([a], X); !assert_not_equals(a, X).")
        self.assert_verdicts(self.conatus("test", "a.asl"), 0, "ok a.asl:t")
