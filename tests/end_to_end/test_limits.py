"""The table in docs/limits.md, a class to a row, with the usual limits and 4 GB of addresses.

test_load_limits.py and test_endings.py have the rows on loading and on how a process ends.
"""

import re

from support import IS_SANITIZED, ROOT, CommandTest

# Sanitizers make the usual limits take minutes to reach.
LOWER = ["--limit=steps=2e7", "--limit=memory=3e8", "--limit=depth=1.1e6", "--limit=text=2e7",
         "--limit=backlog=5e4", "--limit=agents=5e4"] if IS_SANITIZED else []

# A second intention of the same agent, which must outlast whatever happens to the first.
BYSTANDER = """
!stand_by.
+!stand_by <- .wait(over); .print("went on").
-!main[error(Kind), error_msg(Why)] <- .print(Kind, ": ", Why); +over.
"""


class LimitTest(CommandTest):
    def run_capped(self, source, *flags):
        self.write("a.asl", source)
        return self.capped("run", "a.asl", "--clock=virtual", "--seed=1", *LOWER, *flags)

    def assert_prints(self, source, *lines):
        result = self.run_capped(source, "--strict")
        self.assertEqual((result.stdout.splitlines(), result.stderr, result.returncode),
                         ([f"[a] {line}" for line in lines], "", 0))

    def assert_fails_alone(self, source, pattern, *flags):
        """!main fails once, with a message that matches, and the other intention goes on."""
        result = self.run_capped("!main. " + BYSTANDER + source, "--strict", *flags)
        self.assertEqual((result.stderr, result.returncode), ("", 0))
        self.assertRegex(result.stdout, rf"\A\[a\] {pattern}\n\[a\] went on\n\Z")

    def assert_all_pass(self, limit, sources, *flags):
        for source in sources:
            with self.subTest(source):
                self.assert_fails_alone(source, rf"over_limit: .* the limit {limit}=\d+", *flags)


class LargeTerms(LimitTest):
    USES = """
        +!use(A, B, C) <-
            A = B; A == B; not (A = C); A < C; .sort([C, B, A], [A, B, C]);
            .term2string(A, Text); .length(Text, Size); .print(Size);
            +kept(A); ?kept(B); -kept(B); .send(self, tell, got(A)); .wait(got(B));
            .abolish(got(_)); .print(done).
    """

    def test_a_list_of_a_million(self):
        size = sum(len(str(number)) + 1 for number in range(1, 1_000_001)) + 1
        self.assert_prints(self.USES + """
            !main.
            +!main <- .findall(X, .range(X, 1, 1000000), A); .length(A, N); .print(N);
                .reverse(A, Back); .sort(Back, B); .concat(A, [0], C); !use(A, B, C).
            """, 1000000, size, "done")

    def test_a_term_100000_deep(self):
        shapes = {"f(T)": 3, "f(T, 1)": 5, "[T]": 2, "~f(T)": 4, "f(T)[a]": 6, "space::f(g(T))": 13}
        for shape, growth in shapes.items():
            with self.subTest(shape):
                self.assert_prints(self.USES + f"""
                    !main.
                    +!main <- !nest(100000, a, A); !nest(100000, a, B); !nest(100000, b, C);
                        !use(A, B, C).
                    +!nest(0, T, T).
                    +!nest(N, T, R) <- !nest(N - 1, g({shape}), R).
                    """, 1 + 100_000 * (growth + 3), "done")

    def test_a_list_of_a_million_is_printed_whole(self):
        self.assert_prints("!main. +!main <- .findall(X, .range(X, 1, 1000000), L); .print(L).",
                           f"[{','.join(map(str, range(1, 1_000_001)))}]")

    def test_deep_code_that_is_made_at_run_time_runs_or_fails_its_goal(self):
        test = "if (R) { .print(yes) } else { .print(refused) }"
        for seed, shape, use in [("true", "(T & true)", test),
                                 ("true", "(true & T)", test),
                                 ("true", "(T | false)", test),
                                 ("true", "(not not T)", test),
                                 ("true", ".count(T, _)", test),
                                 ("V", "(T + 1)", "V = 0; R > 0; .print(yes)"),
                                 ("{.print(yes)}", "{T; true}", "R"),
                                 ("{.print(yes)}", "{if (true) { T }}", "R"),
                                 ("{.print(yes)}", "{T; true}", ".add_plan({+!go <- R}); !go"),
                                 ("true", "(T & true)", "+{rule :- R}; ?rule; .print(yes)")]:
            with self.subTest(f"{shape} in {use}"):
                result = self.run_capped(f"""
                    !main.
                    +!main <- ?nest(100000, {seed}, R); {use}.
                    -!main <- .print(refused).
                    nest(0, Leaf, Leaf).
                    nest(N, Leaf, {shape}) :- N > 0 & nest(N - 1, Leaf, T).
                    """, "--limit=steps=1e7")
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertIn(result.stdout, ["[a] yes\n", "[a] refused\n"])


class DeepRecursion(LimitTest):
    def test_a_rule_a_million_deep(self):
        self.assert_prints("""
            depth(0, 0).
            depth(N, D) :- N > 0 & depth(N - 1, Below) & D = Below + 1.
            !main. +!main : depth(1000000, D) <- .print(D).""", 1000000)

    def test_a_rule_that_leaves_a_million_choices(self):
        self.assert_prints("""
            size([_|Rest], N) :- size(Rest, Below) & N = Below + 1.
            size(_, 0).
            !main. +!main <- .findall(X, .range(X, 1, 1000000), L); ?size(L, N); .print(N).""",
                           1000000)

    def test_a_goal_a_million_deep(self):
        self.assert_prints("""
            !main. +!main <- !depth(1000000, D); .print(D).
            +!depth(0, 0).
            +!depth(N, D) <- !depth(N - 1, Below); D = Below + 1.""", 1000000)


class EndlessRecursion(LimitTest):
    def test_rules(self):
        self.assert_all_pass("depth", [
            "p :- p. +!main <- ?p.",
            "p :- p & q. +!main : p.",
            "p :- p. p :- p. +!main <- if (p) { .print(no) }.",
            "p :- not p. +!main <- for (p) { .print(no) }.",
            "p(X) :- p(f(X, X)). +!main <- .findall(1, p(a), _).",
            "p :- X = p & X. +!main <- .wait(p).",
            "p :- b & p. +!main <- !!tell; .wait(p). +!tell <- .wait(10); +b.",
            "p :- b & p. +!main <: p <- +b; .wait(1000).",
            "p :- p. +b : p. +!main <- +b.",
            "path(X, Z) :- path(X, Y) & edge(Y, Z). path(X, Y) :- edge(X, Y). edge(a, b)."
            "+!main : path(a, _).",
        ])

    def test_a_search_that_never_ends(self):
        self.assert_all_pass("steps", [
            "n(0). n(N) :- n(M) & N = M + 1. +!main : n(N) & N < 0."])
        self.assert_all_pass("steps", [
            "p(L) :- .reverse(L, _) & p([a|L]). +!main <- ?p([]).",
            "+!main <- X = .count(.range(_, 1, 1e15)).",
        ], "--limit=steps=1e7")

    def test_functions(self):
        self.assert_all_pass("nesting", ["""
            {register_function("my.f", 1, "f")}
            f(N, R) :- R = my.f(N + 1) + my.f(N + 2).
            +!main <- .print(my.f(1))."""])

    def test_goals(self):
        self.assert_all_pass("depth", [
            "+!main <- !main; .print(no).",
            "+!main <- !a. +!a <- !b; .print(no). +!b <- !a; .print(no).",
            "+!main <- +n(0). +n(N) <- -n(N); +n(N + 1); .print(no).",
            "+!main <- ?t. +?t <- ?t; .print(no).",
        ])

    def test_the_first_call_of_a_recursion_is_the_one_that_fails(self):
        self.assert_prints("""
            !main.
            +!main <- !down(0); .print(after).
            +!down(N) <- !down(N + 1); !down(N + 1).
            -!down(N) <- .print(N).""", 0, "after")

    def test_text_that_doubles(self):
        self.assert_all_pass("text", [
            '+!main <- !grow("a"). +!grow(S) <- .concat(S, S, T); !grow(T).',
            '+!main <- !grow("a"). +!grow(S) <- .replace(S, "a", "aaaa", T); !grow(T).',
            '+!main <- !grow("a"). +!grow(S) <- .replace(S, "^.*$", "$0$0", T); !grow(T).',
        ])

    def test_terms_that_double(self):
        self.assert_all_pass("memory", [
            "+!main <- !grow([a]). +!grow(L) <- .concat(L, L, M); !grow(M).",
            "+!main <- !grow(a). +!grow(T) <- !grow(f(T, T)).",
            "+!main <- !grow(_). +!grow(T) <- !grow(f(T, T)).",
            "t(a). +!main : t(T) <- -+t([T, T]); .wait(1); !main.",
        ])

    def test_a_term_that_is_far_larger_than_its_memory(self):
        for use in ["A = B", "A == B", ".sort([A, B], _)", ".print(A)", "+b(A); +b(B)",
                    ".send(self, tell, A)", "!open(60, _)", "conatus.metric(A, 1)"]:
            with self.subTest(use):
                self.assert_fails_alone(f"""
                    +!main <- !double(60, a, A); !double(60, a, B); {use}.
                    +!double(0, T, T).
                    +!double(N, T, R) <- !double(N - 1, f(T, T), R).
                    +!open(0, _).
                    +!open(N, f(T, T)) <- !open(N - 1, T).
                    """, "over_limit: .*", "--limit=steps=1e7")

    def test_an_unhandled_one_is_reported_with_its_place(self):
        result = self.run_capped("p :- p & q.\n!main.\n+!main <- ?p.", "--limit=depth=1000")
        self.assertIn("a.asl:3:12: error: rules such as p are nested too deeply, over the limit "
                      "depth=1000\n", result.stderr)
        self.assertIn("--limit", result.stderr)

    def test_a_question_with_no_end_fails_the_asker(self):
        self.write("b.asl", "p :- p.")
        for performative in ["askOne", "askAll"]:
            result = self.run_capped(f"""!main. +!main <- .send(b, {performative}, p, A); .print(A).
                -!main[error(over_limit), error_msg(Why)] <- .print(Why).""", "b.asl")
            self.assertRegex(result.stdout, r"^\[a\] b could not answer: .*over the limit depth")

    def test_many_agents_at_once(self):
        self.write("m.mas2j", "MAS m { agents: a #200; }")
        for source in ["p :- p & q. +!main <- ?p.", "+!main <- !main; .print(no)."]:
            with self.subTest(source):
                self.write("a.asl", source + " !main. -!main[error(Kind)] <- .print(Kind).")
                result = self.capped("run", "m.mas2j", "--limit=memory=1e8", "--limit=depth=1e5")
                self.assertEqual((result.stdout.count("over_limit\n"), result.stderr), (200, ""))

    def test_beliefs_without_end_stop_the_run(self):
        result = self.run_capped("!add(0). +!add(N) <- +seen(N); !add(N + 1).",
                                 "--limit=memory=1e8")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"over the limit memory=(.|\n)*a has the most beliefs")


class Cycles(LimitTest):
    def test_a_term_cannot_hold_itself(self):
        for body in ["X = f(X)", "X = [a|X]", "X = f(Y); Y = g(X)", "f(X, Y) = f(g(Y), g(X))",
                     "X = a[X]", "X = {!g(X)}", "X = X + 1", "?same(X, f(X))", "!same(X, f(X))",
                     "X =.. [f, [X], []]", ".member(X, [f(X)])", ".concat([a], [X], X)",
                     ".nth(0, [f(X)], X)", "+b(Y, Y); ?b(X, f(X))"]:
            with self.subTest(body):
                self.assert_fails_alone(f"""
                    same(Y, Y). +!same(Y, Y).
                    +!main <- {body}; .print(X); .send(self, tell, got(X)).""", r"\w+: .*")


class Errors(LimitTest):
    def test_only_that_goal_fails(self):
        for body, message in [
            ("Zero = 0; X = 1 div Zero", "cannot divide by zero"),
            ("X = 1 div 0", "cannot divide by zero"),
            ("A = atom; X = A + 1", "needs numbers"),
            ('.printf("%q", 1)', "%q"),
            ('.printf("%s %s", 1)', "more arguments"),
            ('.replace("text", "(", "", _)', "regular expression"),
            (f'.replace("{"a" * 60}!", "^(a|aa)+$", "", _)', "over the limit steps"),
        ]:
            with self.subTest(body):
                self.assert_fails_alone(f"+!main <- {body}.", rf"\w+: .*{re.escape(message)}.*")


class Floods(LimitTest):
    def test_a_sender_is_refused_and_nothing_is_lost(self):
        counts = "@c[atomic] +!count : count(N) <- -+count(N + 1)."
        for plans, flags in [("@w[atomic] +!work <- .wait(1); !count. " + counts, []),
                             ("+!work <- .wait(1); !count. " + counts, ["--limit=backlog=1e5"])]:
            with self.subTest(plans):
                self.write("b.asl", "count(0). " + plans)
                result = self.run_capped("""
                    !flood(0).
                    +!flood(N) <- .send(b, achieve, work); !flood(N + 1).
                    -!flood(N)[error_msg(Why)] <- .print(Why);
                        .wait(1e7); .send(b, askOne, count(_), count(N)); .print(all_done).
                    """, "b.asl", "--strict", *flags)
                self.assertRegex(result.stdout, r"\A\[a\] b has too much .* limit backlog=\d+\n"
                                                r"\[a\] all_done\n\Z")

    def test_the_same_message_is_refused_on_any_number_of_threads(self):
        self.write("m.mas2j", "MAS m { agents: a #20; b; }")
        self.write("b.asl", "+!work <- .wait(1000).")
        self.write("a.asl", """!flood(0).
            +!flood(N) <- .send(b, achieve, work); !flood(N + 1).
            -!flood(N) <- .print(N).""")
        first, second = (self.capped("run", "m.mas2j", "--clock=virtual", "--seed=1", "--threads",
                                     threads, "--limit=backlog=50000") for threads in "14")
        self.assertEqual(len(first.stdout.splitlines()), 20)
        self.assertEqual(first.stdout, second.stdout)

    def test_a_broadcast_goes_to_all_or_none(self):
        self.write("b.asl", "+!work <- .wait(1000).")
        self.write("c.asl", "+news <- .print(news).")
        result = self.run_capped("""!main.
            +!main <- for (.range(_, 1, 20)) { .send(b, achieve, work) }; .wait(1);
                .broadcast(tell, news).
            -!main[error(Kind)] <- .print(Kind).""", "c.asl", "b.asl", "--limit=backlog=10")
        self.assertEqual(result.stdout, "[a] over_limit\n")

    def test_intentions(self):
        self.assert_all_pass("backlog", [
            "+!main <- !!idle; !main. +!idle <- .wait(over).",
            "@m[atomic] +!main <- !!idle; !main. +!idle.",
            "+!main <- !fork. +!fork <- !fork |&| !fork.",
        ])

    def test_agents(self):
        self.assert_all_pass("agents", ["+!main <- .create_agent(b); !main."])

    def test_agents_that_make_agents(self):
        self.write("b.asl", '!main. +!main <- .create_agent(b, "b.asl"); !main. -!main.')
        result = self.run_capped('!main. +!main <- .create_agent(b, "b.asl").', "--stats",
                                 "--limit=agents=20000")
        self.assertEqual(self.statistics(result)["agents"], "20000")

    def test_a_project_with_too_many_agents_is_refused(self):
        self.write("m.mas2j", "MAS m { agents: a #50000000; }")
        self.write("a.asl", "")
        result = self.capped("run", "m.mas2j")
        self.assertEqual(result.returncode, 2)
        self.assertIn("m.mas2j:1:17: error: there would be too many agents, over the limit agents=",
                      result.stderr)


class Hoards(LimitTest):
    def test_what_the_system_keeps_for_a_program_counts_as_memory(self):
        self.write("tiny.asl", "n(1).")
        self.write("plans.asl", "".join(f"+!g{n}(X) : b(X) <- .print(X).\n" for n in range(50)))
        for body in ["for (.range(I, 1, 1e9)) { conatus.metric(visit(I), 1) }",
                     'for (.range(_, 1, 1e9)) { .include("tiny.asl", _) }',
                     'for (.range(_, 1, 1e9)) { .include("plans.asl", _) }']:
            with self.subTest(body):
                result = self.run_capped(f"""!main. +!main <- {body}.
                    -!main[error(Kind)] <- .print(Kind).""", "--limit=memory=5e7", "--stats")
                self.assertEqual(result.stdout, "[a] over_limit\n")
                if not IS_SANITIZED:
                    self.assertLess(self.peak_bytes(result), 15e7)

    def test_many_deadlines_at_once_and_deep_forks(self):
        self.assert_prints("""!main. n(0).
            +!main <- for (.range(I, 1, 40000)) { !!job(I)[hard_deadline(1000)] }; .wait(n(40000));
                .print(failed).
            +!job(_) <- .wait(5000).
            @f[atomic] -!job(_) : n(N) <- -+n(N + 1).""", "failed")
        for fork in ["!g(N - 1) |&| .wait(1000)", ".wait(1000) |&| !g(N - 1)"]:
            self.assert_prints(f"""!main. +!main <- !g(40000). +!g(0) <- .fail. +!g(N) <- {fork}.
                -!main <- .print(failed).""", "failed")


class Blocked(LimitTest):
    TICKS = "!tick. +!tick <- .wait(1000); !tick."

    def check(self, source, others, patterns):
        self.write("clock.asl", self.TICKS)
        for ending in [[], ["clock.asl", "--until=10s"]]:
            with self.subTest(ending):
                result = self.run_capped(source, *others, *ending)
                self.assertEqual(result.returncode, 0)
                for pattern in patterns:
                    self.assertRegex(result.stderr, pattern)
                self.assertNotIn("agent clock", result.stderr)

    def test_an_atomic_intention_that_suspends_itself(self):
        self.check("!nap. @n[atomic] +!nap <- .suspend; .print(no).", [],
                   ["an intention still suspended", r"agent a, in \+!nap"])

    def test_two_agents_that_ask_each_other(self):
        asks = "!ask. @q[atomic] +!ask <- .send({}, askOne, news(_), _)."
        self.write("b.asl", asks.format("a"))
        self.check(asks.format("b"), ["b.asl"], [
            r"waiting for the answer to .send\(b,askOne(.*\n)+.*agent a, in \+!ask",
            r"waiting for the answer to .send\(a,askOne(.*\n)+.*agent b, in \+!ask"])


class Changing(LimitTest):
    def test_each_can_be_raised(self):
        for limit, low, high, source in [
            ("depth", 100, 200, "p(0). p(N) :- p(N - 1). +!main <- ?p(150)."),
            ("depth", 100, 200, "+!main <- !p(150). +!p(0). +!p(N) <- !p(N - 1); true."),
            ("steps", 1e6, 1e8, "+!main <- .count(.range(_, 1, 2e6), _)."),
            ("nested_steps", 1e6, 1e8, "+!main <- _ = .count(.range(_, 1, 2e6))."),
            ("memory", 1e7, 2e8, "+!main <- .findall(X, .range(X, 1, 1e6), _)."),
            ("text", 1e4, 1e5, "+!main <- .findall(X, .range(X, 1, 1e4), L); .term2string(L, _)."),
            ("backlog", 10, 100, "+!main <- for (.range(_, 1, 20)) { !!nap }. +!nap <- .wait(1)."),
            ("agents", 10, 100, "+!main <- for (.range(_, 1, 20)) { .create_agent(b) }."),
        ]:
            with self.subTest(source):
                self.assert_all_pass(limit, [source], f"--limit={limit}={low}")
                result = self.run_capped("!main. " + source, "--strict", f"--limit={limit}={high}")
                self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_nested_steps_holds_at_the_value_given(self):
        # A turn has 200,000 steps, so these are below and above one.
        for limit in (1000, 30_000, 300_000):
            flag = f"--limit=nested_steps={limit}"
            over, under = (f".count(.range(_, 1, {limit * share}))" for share in (1.1, 0.9))
            self.assert_all_pass("nested_steps", [f"+!main <- _ = {over}.",
                                                  f"+!main <- .wait({over} < 0)."], flag)
            # Each query has the whole allowance, and `steps` counts only what it has used.
            source = f"!main. +!main <- ?(.range(N, 1, 20) & {under} > 0 & N = 20)."
            result = self.run_capped(source, "--strict", flag, f"--limit=steps={1e6 + 20 * limit}")
            self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_a_bad_one_is_refused(self):
        for given, message in [("deep=5", "there is no limit named deep; there are memory, steps"),
                               ("depth", "expected a name and a number"),
                               ("depth=4GB", "expected a name and a number"),
                               ("depth=0", "the limit depth needs a whole number from 1 to"),
                               ("depth=nan", "needs a whole number"),
                               ("depth=1.5", "needs a whole number")]:
            with self.subTest(given):
                result = self.run_capped("", "--limit", given)
                self.assertEqual(result.returncode, 2)
                self.assertIn(message, result.stderr)

    def test_the_manual_names_them_all(self):
        names = re.search("there are ([a-z_, ]+)", self.run_capped("", "--limit=x=1").stderr)[1]
        page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
        self.assertEqual(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE), names.split(", "))
