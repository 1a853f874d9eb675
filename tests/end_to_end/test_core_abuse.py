"""No call of one of Jason's actions crashes, hangs or takes all the memory."""

from core_abuse import ODD, CaseTest, SweepTest


class EveryAction(SweepTest):
    def test_odd_arguments(self):
        self.assertGreater(len(self.sweep("--limit=steps=1e6", odd=ODD)), 10_000)


class Collections(CaseTest):
    NEST = """
        +!wrap(0, T, T).
        +!wrap(N, T, R) <- .%(add)s; !wrap(N - 1, New, R).
        +!fill(0, _).
        +!fill(N, New) <- .%(kind)s.create(T); .%(add)s; !fill(N - 1, T).
    """
    ADDS = {"set": "set.add(New, f(T))", "map": "map.put(New, k, T)", "queue": "queue.add(New, T)"}

    def test_they_nest_100000_deep_from_either_end(self):
        for kind, add in self.ADDS.items():
            with self.subTest(kind):
                growth = {"set": 5, "map": 5, "queue": 2}[kind]
                self.assertEqual(self.printed(f"""
                    .{kind}.create(Empty); !wrap(100000, Empty, A); .{kind}.create(B);
                    !fill(100000, B); A == B; .send(self, tell, got(B)); .wait(got(C));
                    .term2string(C, Text); .print(.length(Text)); .abolish(got(_))""",
                                              plans=self.NEST % {"kind": kind, "add": add}),
                                 [str(2 + 100_000 * growth)])

    def test_none_can_come_to_hold_itself(self):
        for body in (".set.create(S); .set.add(S, [f(S)])",
                     ".map.create(M); .map.put(M, M, 1)",
                     ".queue.create(Q); .set.add(S, Q); .map.put(M, k, S); .queue.add(Q, M)",
                     ".set.create(A); .set.add(B, A); .set.copy(B, C); .set.add(A, C)",
                     """.set.create(A); .queue.add(B, A); .send(self, tell, got(B)); .wait(got(C));
                        .queue.head(C, D); .set.add(D, C)"""):
            with self.subTest(body):
                self.assertEqual(self.printed(body),
                                 ["internal_action: a collection cannot hold itself"])

    def test_binding_what_was_read_changes_no_item(self):
        for read in (".min(Q, Q)", ".union(Q, [], [Q])", ".queue.copy(Q, R); .queue.remove(R, Q)"):
            self.assertEqual(self.printed(f".queue.add(Q, Item); {read}; .print(Q)"), ["[Item]"])

    def test_what_is_shared_in_one_that_is_sent_stays_shared(self):
        self.assertEqual(self.printed("""
            .set.create(S); .queue.add_all(Q, [S, S]); .send(self, tell, got(Q)); .wait(got(R));
            .queue.head(R, T); .set.add(T, a); .print(Q, R)"""), ["[{}, {}][{a}, {a}]"])

    def test_a_priority_queue_outlives_a_comparison_that_passes_a_limit(self):
        self.assertEqual(self.printed("""
            .findall(N, .range(N, 1, 100000), L); .set.add_all(A, L); .set.add_all(B, L);
            .queue.create(Q, priority); .queue.add(Q, f(A, A, A, A)); !add(Q, f(B, B, B, B));
            .queue.remove(Q, f(_, _, _, _)); .print(.length(Q))""", "--limit=steps=1e6", plans="""
            +!add(Q, Item) <- .queue.add(Q, Item).
            -!add(_, _)[error(Kind)] <- .print(Kind)."""), ["over_limit", "0"])


class Growth(CaseTest):
    def test_what_grows_for_ever_fails_its_goal(self):
        endless = "for (.range(N, 1, 1e15)) {{ {} }}".format
        for body in (
            ".set.create(S); " + endless(".set.add(S, N)"),
            ".map.create(M); +kept(M); " + endless("?kept(K); .map.put(K, N, N)"),
            ".queue.add(Q, 1); while (true) { .queue.add_all(Q, Q) }",
            ".queue.create(Q); " + endless(".queue.create(R); .queue.add(Q, R)"),
            endless(".df_register(N)"), endless(".df_subscribe(N)"),
            endless('.at("now +1 h", {+!never})'), endless(".add_plan({+!g(N) <- .print(N)})"),
            endless(".concat(k, N, T); .term2string(K, T); .namespace_set_prop(a, K, N)"),
            ".findall(N, .range(N, 1, 200000), L); !hold(L)",
        ):
            with self.subTest(body):
                self.assert_passes("memory", body, "--limit=memory=2e7",
                                   plans="+!hold(L) <- for (.random(L, _)) { !hold(L) }.")

    def test_events_are_bounded(self):
        self.assert_passes("backlog", ".count(.range(_, 1, 1e9) & .signal({+a}), _)",
                           "--limit=backlog=1000")

    def test_text_is_bounded(self):
        for body in ('.replace(Text, "a", "%99999%", Format); .printf(Format)',
                     '.replace(Text, "a", "%1\\$s", Format); .printf(Format, Text)',
                     '.replace(Text, "", Text, _)', '.replace(Text, "a", Text, _)',
                     '.replace(Text, "(?=(.*))", "$1", _)'):
            with self.subTest(body):
                self.assert_passes("text", f'!double(15, "a", Text); {body}', "--limit=text=1e6")

    def test_a_pass_over_a_large_argument_counts_its_steps(self):
        for call in (".nth(_, L, 0)", ".member(none, L)", ".lower_case(Text, 0)",
                     '.substring("b", Text)', ".member(none, Q)", "math.sum(L) < 0",
                     ".reverse(Text, 0)", ".suffix([0], L)", ".intend(deep(_), none)",
                     ".suspended(deep(_), _)"):
            with self.subTest(call):
                self.assert_passes("steps", "!deep(200000)", "--limit=steps=2e6", plans=f"""
                    +!deep(0) <- .findall(N, .range(N, 1, 200000), L); .queue.add_all(Q, L);
                        !double(21, "a", Text); .count(.range(_, 1, 1000) & {call}, _).
                    +!deep(N) <- !deep(N - 1); .print(unwound).""")


class NothingQuadratic(CaseTest):
    def test_searching_text(self):
        self.assertEqual(self.printed("""
            !double(21, "a", Half); .concat(Half, "b", Part); .concat(Half, Half, Part, Whole);
            .substring(Part, Whole, At); .sublist(Part, Whole); .replace(Whole, Part, "", Rest);
            .print(At, " ", .length(Rest))"""), [f"{2**22} {2**22}"])

    def test_searching_lists(self):
        self.assertEqual(self.printed("""
            .findall(N, .range(N, 1, 200000), L); .suffix([199999 | End], L);
            .sublist([199998, Next | _], L); .print(End, Next, " ", .count(.suffix(_, L)))"""),
                         ["[200000]199999 200001"])

    def test_beliefs_with_variables(self):
        self.assertEqual(self.printed("""
            .findall(f(_), .range(_, 1, 200000), L); .remove_plan(L, L); .send(self, tell, L);
            .wait(1); .print(.count(f(1)))"""), ["200000"])

    def test_steering_many_goals_that_wait_for_their_plans(self):
        self.assertEqual(self.printed("""
            for (.range(N, 1, 50000)) { !!work(N) }; .wait(1); !!start; .wait(started);
            .succeed_goal(part); .wait(1); .print(.count(done(_)))""", plans="""
            +!start <- .wait(1); .count(.range(_, 1, 99999) & .signal({+!delay}), _); ++started.
            +!delay.
            +!work(N) <- .wait(started); !part; +done(N).
            +!part <- .fail."""), ["50000"])


class Errors(CaseTest):
    def test_a_formula_that_cannot_be_built_still_reaches_its_failure_plan(self):
        for formula in ("X = 1 div 0", "Y = a; X = Y + 1", "Y = 0; X = f(Y, 1 div 0)"):
            with self.subTest(formula):
                self.assertRegex(self.printed("!divide", plans=f"""
                    +!divide <- {formula}.
                    -!divide[code(Code) | _] <- .print(Code).""")[0], r"X = .*1")

    def test_a_plan_that_cannot_be_built_is_still_explained(self):
        result = self.run_source("!go. +!go : ready <- X = 1 div 0; .print(X).")
        self.assertIn("ready is false", result.stderr)

    def test_times_past_the_end_of_the_clock_do_not_overflow(self):
        self.assertEqual(self.printed("""
            .wait(4e12); .wait(3e12); .at("now +1e300", {+!ring}); .wait(1); .print(waited);
            .wait(1e15); .date(Year, _, _); .print(Year); .stopMAS""",
                                      plans="+!ring <- .print(rang)."), ["waited", "33910"])

    def test_what_makes_no_sense_is_refused(self):
        for body, message in (
            ('.printf("%999999999999s", a)', "a width in the format is too large"),
            ('.printf("%é", a)', "%é is not a conversion"),
            ('.at("now +-1", {+a})', "needs a time such as"),
            ('.at("now +nan", {+a})', "needs a time such as"),
            ('!double(13, "a/", Path); .list_files(Path, _)', "needs a path for Folder"),
            ('!double(10, "a", Name); .create_agent(Name)', "needs a name of 1 to 1000 bytes"),
            ('!double(17, "a?", Pattern); .replace("a", Pattern, "", _)', "too large"),
        ):
            with self.subTest(body):
                self.assertIn(message, self.printed(body)[0])
