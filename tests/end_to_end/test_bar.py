import shutil
import statistics
import sys
from collections import Counter
from pathlib import Path

from support import CONATUS, ROOT, CommandTest

BAR = ROOT / "examples/bar"
sys.path.insert(0, str(BAR))

import reproduce  # noqa: E402


class Bar(CommandTest):
    def trace(self, project, *flags):
        result = self.conatus("run", project, "--clock=virtual", "--strict", "--until=2h",
                              "--trace=t.jsonl", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("metric throughput", result.stderr)
        return self.json_lines("t.jsonl")

    def variant(self, waiter="", agents=""):
        """The bar with more in the waiters' file, or with more agents."""
        shutil.copy(BAR / "bar.toml", self.folder)
        self.write("mine.asl", '{include("conatus/waiter.asl")}\n' + waiter)
        return self.write("bar.mas2j", (BAR / "bar.mas2j").read_text(encoding="utf-8")
                          .replace("conatus/waiter.asl", "mine.asl")
                          .replace("agents:", "agents: " + agents))

    def served(self, events):
        return Counter(each["fact"].split(",")[1] for each in events
                       if each["kind"] == "world" and each["fact"].endswith(",served)"))

    def test_tracing_gives_the_figures_so_far_and_changes_nothing(self):
        flags = ["--seed=3", "--set=customers=20", "--set=sociability=0.5"]
        plain = self.conatus("run", BAR, "--clock=virtual", *flags)
        traced = self.conatus("run", BAR, "--clock=virtual", "--trace=t.jsonl", *flags)
        self.assertEqual((plain.stdout, plain.stderr), (traced.stdout, traced.stderr))
        events = self.json_lines("t.jsonl")
        so_far = [each["value"] for each in events if each["kind"] == "metric"
                  and each.get("agent") == "manager" and each["name"] == "throughput"]
        self.assertEqual(len(so_far), 20)
        self.assertAlmostEqual(so_far[-1], events[-1]["metrics"]["throughput"])
        self.assertEqual(Counter(each["holds"] for each in events
                                 if each.get("fact", "").startswith("making(")),
                         {True: 20, False: 20})

    def test_the_main_results_hold_on_a_few_seeds(self):
        rows = reproduce.sweep(Path(CONATUS), BAR, "--seeds=1:6", "--vary=sociability=0,1",
                               "--vary=auctions=true,false")

        def both(metric):
            return [reproduce.mean(rows, metric, auctions="true", sociability=s) for s in (0, 1)]

        elitist, social = both("throughput")
        self.assertGreaterEqual(elitist, 0.78)
        self.assertGreaterEqual(elitist - reproduce.mean(rows, "throughput", auctions="false"), 0.2)
        self.assertGreaterEqual(elitist - social, 0.3)
        self.assertTrue(both("max_balance")[0] >= 10 and both("max_balance")[1] <= 4)
        self.assertTrue(both("specialisation")[0] >= 0.12 and both("specialisation")[1] <= 0.07)
        self.assertEqual(reproduce.mean(rows, "chat_share", auctions="false"), 0)
        self.assertAlmostEqual(statistics.fmean(
            float(row["throughput"]) * float(row["duration"]) / 10 for row in rows), 21.8729, 4)

    def test_the_scene_with_two_waiters_follows_its_script(self):
        events = reproduce.trace_scene(Path(CONATUS), 1, True)
        self.assertEqual(reproduce.missing_from_script(events), [])

    def test_neither_threads_nor_a_trace_change_a_run(self):
        results = [self.conatus("run", BAR, "--clock=virtual", "--seed=5", "--set=account=all",
                                "--set=customers=40", *flags)
                   for flags in (["--threads=1"], ["--threads=3"], ["--trace=t.jsonl"])]
        self.assertIn("waiter10", results[0].stdout)
        self.assertEqual(len({(each.stdout, each.stderr) for each in results}), 1)

    def test_every_condition_sees_the_same_orders(self):
        def orders(*flags):
            return {tuple(each["fact"].split(")")[0].split(",")[1:])
                    for each in self.trace(BAR, "--seed=2", "--set=customers=30", *flags)
                    if each["kind"] == "world" and each["fact"].startswith("waiting")}

        self.assertEqual(orders("--set=sociability=1"), orders("--set=waiters=3"))

    def test_every_bid_is_a_message(self):
        events = self.trace(BAR, "--seed=1", "--set=customers=20", "--set=sociability=0")
        auctions = [each for each in events if each["kind"] == "auction"]
        self.assertEqual(len(auctions), 40)
        sent = Counter((each["agent"], each["to"]) for each in events if each["kind"] == "message"
                       and "in_reply_to" in each and each["content"].startswith("social::bid"))
        self.assertEqual(sent, Counter((bid["bidder"], each["agent"])
                                       for each in auctions for bid in each["bids"]))
        self.assertEqual(sum(sent.values()), 400)

    def test_a_role_replaces_the_winner_and_a_dialogue_row(self):
        def summary(project):
            events = self.trace(project, "--seed=1", "--set=customers=20", "--set=sociability=0")
            return ({each["winner"] for each in events if each["kind"] == "auction"},
                    {each["words"] for each in events if each["kind"] == "utterance"})

        winners, words = summary(BAR)
        self.assertGreater(len(winners), 5)
        self.assertNotIn("Catch!", words)
        winners, words = summary(self.variant("""
            social::winner(_, _, _, waiter3, none).
            conversation::script(performance(passed, quiet, _), [shout(catch)]).
            conversation::wording(catch, "Catch!")."""))
        self.assertEqual(winners, {"waiter3"})
        self.assertIn("Catch!", words)

    def test_every_order_is_served_once_though_waiters_die(self):
        self.write("reaper.asl", """!g. +!g <- for (.range(K, 1, 8)) {
            .wait(math.floor(math.random(60)) * 250); .concat(waiter, K, Name); .kill_agent(Name)
            }.""")
        project = self.variant(agents="reaper;")
        for seed in range(10):
            events = self.trace(project, f"--seed={seed}", "--set=customers=30",
                                f"--set=sociability={seed % 2 / 2}", "--trace-kinds=world")
            self.assertEqual(list(self.served(events).values()), [1] * 30)

    def test_a_winner_that_dies_on_the_spot_loses_no_task(self):
        project = self.variant("""
            +task::agenda(_) : .my_name(Me) & Me < waiter5 <- .kill_agent(Me).
            +task::unconfirmed(_) : .my_name(Me) & Me < waiter8 <- .kill_agent(Me).""")
        events = self.trace(project, "--seed=1", "--set=customers=30", "--trace-kinds=world")
        self.assertEqual(list(self.served(events).values()), [1] * 30)
        self.assertGreaterEqual(sum(each.get("fact", "").startswith("present(waiter")
                                    and not each["holds"] for each in events), 5)

    def test_a_task_that_is_dropped_is_taken_up_again(self):
        project = self.variant("""!fidget.
            +!fidget <- .wait(math.floor(math.random(100) + 40) * 250);
                        if (.desire(perform(_))) { .drop_desire(choose); !!choose }; !fidget.""")
        for seed in range(6):
            events = self.trace(project, f"--seed={seed}", "--set=customers=20",
                                "--trace-kinds=world")
            self.assertEqual(list(self.served(events).values()), [1] * 20)

    def test_subclasses_absent_winners_and_hooks_that_do_not_apply(self):
        project = self.variant("""social::winner(_, use(_, _), _, waiter10, none).
            !quit. +!quit <- if (.my_name(waiter10)) { .kill_agent(waiter10) }.""")
        source = self.folder / "mine.asl"
        self.write("mine.asl", "+!task::on(_) : never <- .fail.\n" + source.read_text("utf-8"))
        self.write("bar.toml", (BAR / "bar.toml").read_text("utf-8")
                   .replace('class = "customer"', 'class = "student"\nname = "customer"')
                   .replace("[classes]", '[classes]\nstudent = { is = "customer" }'))
        events = self.trace(project, "--seed=1", "--set=customers=10", "--trace-kinds=world")
        self.assertEqual(list(self.served(events).values()), [1] * 10)

    def test_the_others_are_served_though_customers_die(self):
        self.write("reaper.asl", """!g. +!g <- for (.range(K, 1, 29, 2)) {
            .wait(math.floor(math.random(24)) * 250); .concat(customer, K, Name); .kill_agent(Name)
            }.""")
        project = self.variant(agents="reaper;")
        for seed in range(6):
            served = self.served(self.trace(project, f"--seed={seed}", "--set=customers=30",
                                            "--trace-kinds=world"))
            self.assertEqual([served[f"customer{each}"] for each in range(2, 31, 2)], [1] * 15)

    def test_a_clinic_runs_on_the_same_libraries(self):
        events = self.trace(ROOT / "examples/clinic", "--seed=1")
        self.assertEqual(list(self.served(events).values()), [1] * 12)
        self.assertIn("What brings you in?", {each.get("words") for each in events})
