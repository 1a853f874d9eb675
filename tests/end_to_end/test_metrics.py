"""Metrics that more than one agent reports."""

from support import CommandTest


class SharedMetrics(CommandTest):
    def crowd(self, body, *flags, count=1000):
        """Each agent has its own number as N."""
        self.write("m.mas2j", f"MAS m {{ agents: a #{count}; }}")
        self.write("a.asl", f"""!g. +!g : .my_name(Me) & .delete("a", Me, Text)
                                         & .term2string(N, Text) <- {body}.""")
        return self.conatus("run", "m.mas2j", "--clock=virtual", "--seed=1", *flags)

    def test_one_that_many_agents_set_is_an_error_and_has_no_value(self):
        for threads in "14":
            result = self.crowd("conatus.metric(score, N)", "--threads", threads)
            self.assertEqual((result.returncode, result.stderr.count("error:")), (1, 1))
            self.assertIn("agent a1 and agent a2 both set the metric score", result.stderr)
            self.assertIn("conatus.metric(Name, Value, sum)", result.stderr)
            self.assertNotIn("metric score =", result.stderr)

    def test_a_later_agent_of_the_same_name_is_another(self):
        self.write("w.asl", "!g. +!g <- conatus.metric(m, 1).")
        result = self.run_source("""!g. +!g <- for (.range(_, 1, 2)) {
            .create_agent(w, "w.asl"); .wait(1); .kill_agent(w) }.""", "--clock=virtual")
        self.assertEqual(result.returncode, 1)
        self.assertIn("agent w and a later agent of that name both set", result.stderr)

    def test_one_agent_may_set_its_own_again(self):
        result = self.crowd("conatus.metric(m(N), 5); conatus.metric(m(N), N)", count=2)
        self.assertEqual((result.returncode, result.stderr),
                         (0, "metric m(1) = 1\nmetric m(2) = 2\n"))

    def test_each_aggregate(self):
        result = self.crowd("for (.member(How, [sum, mean, min, max, count, last])) "
                            "{ conatus.metric(How, N, How) }")
        self.assertEqual((result.returncode, result.stderr.split()[1::2]), (0, (
            "count 1000 last 1000 max 1000 mean 500.5 min 1 sum 500500").split()))

    def test_a_nan_is_not_passed_over(self):
        result = self.crowd("if (N == 2) { X = 0 / 0 } else { X = N }; "
                            "conatus.metric(a, X, min); conatus.metric(b, X, max)", count=3)
        self.assertEqual(result.stderr, "metric a = nan\nmetric b = nan\n")

    def test_a_sum_does_not_depend_on_the_threads(self):
        body = "for (.range(_, 1, 50)) { conatus.metric(m, 10 ** math.random(20), sum) }"
        one, four = (self.crowd(body, "--threads", threads).stderr for threads in "14")
        self.assertRegex(one, r"^metric m = \S+\n$")
        self.assertEqual(one, four)

    def test_aggregates_that_differ_or_do_not_exist(self):
        for body, error in (
            ("conatus.metric(m, 1, sum); conatus.metric(m, 1)",
             "metric m with sum, but agent a did so with no aggregate"),
            ("conatus.metric(m, 1, total)", "needs one of sum, mean, min, max, count, last"),
        ):
            result = self.run_source(f"!g. +!g <- {body}.", "--strict")
            self.assertEqual(result.returncode, 1)
            self.assertIn(error, result.stderr)
