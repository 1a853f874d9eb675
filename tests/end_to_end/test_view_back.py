import json
import re
import sys

from support import ROOT, CommandTest
from test_snapshot_worlds import PEER
from test_view import needs_viewer
from viewing import Viewer, first

SHOP = {
    "shop.asl": """stock(5).
        +!sell(Round)[source(Buyer)] : stock(N) & N > 0
           <- -+stock(N - 1); .random(Price); conatus.metric(stock, N - 1);
              .print(sold(Round, Price)); .send(Buyer, tell, paid(Round, Price)).
        +!sell(Round) <- .print(none(Round)).
        +parameter_changed(tip, Tip) <- -+tip(Tip); .print(tip(Tip)).
        +!restock(N) <- -+stock(N); .print(restocked(N)).""",
    "ann.asl": """!buy(1).
        +!buy(7).
        +!buy(N) <- .wait(1000); .send(shop, achieve, sell(N));
                    if (N == 2) { .create_agent(cat, "cat.asl") };
                    if (N == 4) { .kill_agent(cat) };
                    !buy(N + 1); +done(N).""",
    "cat.asl": "!nap. +!nap <- .print(purr); .wait(700); !nap.",
    "shop.mas2j": "MAS shop { parameters: tip = 0 in range(0, 1); agents: shop; ann; }",
}
COUNTER = """!count(0).
    +!count(3) <- .print(done).
    +!count(N)
       <- +seen(N);
          .print(N);
          !count(N + 1).
    +!note <- +noted."""
VIRTUAL = ["--clock=virtual", "--seed=1"]


class Rewinder(Viewer):
    """Keeps what a page would know, and waits for the run after each command."""

    def __init__(self, test, *arguments):
        super().__init__(test, "run", *arguments, "--view", "--paused")
        self.stream = self.records()
        self.known = []
        self.status = self.until(state="paused")

    def until(self, **wanted):
        def noted():
            for record in self.stream:
                self.known = [] if record["kind"] == "header" else [*self.known, record]
                yield record
        self.status = first(noted(), kind="status", **wanted)
        return self.status

    def order(self, command, **fields):
        self.test.assertEqual(self.ask(command, **fields), {})

    def jump(self, command, **fields):
        self.order(command, **fields)
        return self.until(jumps=self.status["jumps"] + 1)

    def step(self):
        before = self.status["t"]
        self.order("step")
        return self.until(state="paused", t=lambda t: t > before)

    def stop_after(self, command, **fields):
        before = self.status.get("stop")
        self.order(command, **fields)
        return self.until(stop=lambda stop: stop not in (None, before))["stop"]

    def play_to_end(self):
        if self.status["speed"] is not None:
            self.order("speed", speed=0)
        self.order("play")
        return self.until(state="ended")

    def minds(self):
        return [self.ask("mind", id=each["id"]) for each in self.ask("agents")["items"]]

    def beliefs(self, agent):
        return sorted(each["text"] for each in self.ask("mind", agent=agent)["beliefs"]["items"])

    def printed(self):
        return [each["text"] for each in self.known if each["kind"] == "print"]


@needs_viewer
class GoingBack(CommandTest):
    maxDiff = None

    def shop(self, *flags):
        for name, text in SHOP.items():
            self.write(name, text)
        return Rewinder(self, "shop.mas2j", *VIRTUAL, *flags)

    def view(self, source, *flags):
        self.write("a.asl", source)
        return Rewinder(self, "a.asl", *flags)

    def walk(self, viewer, steps):
        """What was to be seen after each step, by its time."""
        viewer.order("step")
        seen = {}
        for _ in range(steps):
            time = viewer.step()["t"]
            seen[time] = viewer.minds(), viewer.printed()
        return seen

    def test_a_table_gets_no_row_twice(self):
        viewer = self.view("""!g. +!g <- for (.range(N, 1, 4)) {
            .wait(1000); conatus.record(seen(n(N))); conatus.series(level, N) }.""",
                           *VIRTUAL, "--tables=viewed")
        viewer.order("step")
        viewer.step()
        viewer.jump("go_to", t=0)
        viewer.play_to_end()
        viewer.jump("go_to", t=1)
        viewer.play_to_end()
        self.conatus("run", "a.asl", *VIRTUAL, "--tables=plain")
        for name in ("seen.csv", "series.csv"):
            rows = (self.folder / "viewed" / name).read_text("utf-8")
            self.assertEqual(rows, (self.folder / "plain" / name).read_text("utf-8"))
            self.assertEqual(len(rows.splitlines()), 5)

    def tables(self, folder):
        return {each.name: each.read_text("utf-8") for each in (self.folder / folder).iterdir()
                if not each.name.startswith(".")}

    def test_tables_lose_the_rows_columns_and_files_of_a_future_that_is_given_up(self):
        source = """!g. +!g <- for (.range(N, 1, 4)) { .wait(1000); !note(N) }.
            +!note(N) : N < 3 <- conatus.record(seen(n(N))); conatus.series(level, N).
            +!note(N) : changed <- conatus.record(seen(n(-N))).
            +!note(N) <- conatus.record(seen(n(N), late(yes))); conatus.record(extra(n(N)));
                         conatus.series(level, N)."""
        self.write("a.asl", "changed. " + source)
        self.conatus("run", "a.asl", *VIRTUAL, "--tables=plain")
        self.assertEqual(sorted(self.tables("plain")), ["seen.csv", "series.csv"])
        # The second time, the tables grow beside those of the first.
        for _ in range(2):
            viewer = self.view(source, *VIRTUAL, "--tables=viewed")
            viewer.play_to_end()
            viewer.jump("go_to", t=2.5)
            viewer.ask("query", agent="a", formula=".asserta(changed)")
            viewer.play_to_end()
            viewer.finish()
            self.assertEqual(self.tables("viewed"), self.tables("plain"))

    def test_tables_lose_the_rows_of_a_change_that_is_given_up(self):
        viewer = self.view("""!g. +!g <- for (.range(N, 1, 4)) { .wait(1000); !note(N) }.
            +!note(N) <- conatus.record(seen(n(N))).""", *VIRTUAL, "--tables=viewed")
        self.walk(viewer, 2)
        viewer.ask("goal", agent="a", goal="note(99)")
        viewer.play_to_end()
        viewer.jump("go_to", t=0.5)
        self.assertIn(",99\n", self.tables("viewed")["seen.csv"])
        viewer.play_to_end()
        viewer.finish()
        self.conatus("run", "a.asl", *VIRTUAL, "--tables=plain")
        self.assertEqual(self.tables("viewed"), self.tables("plain"))

    def test_no_change_lets_a_paused_run_go_on(self):
        for clock in ("virtual", "real"):
            with self.subTest(clock=clock):
                self.write("a.asl", source := """!g. +!g <- .wait(1); +begun; .wait(1); +late.
                    +!note <- +noted. +parameter_changed(tip, _) <- +tipped.""")
                self.write("a.mas2j", "MAS a { parameters: tip = 0 in range(0, 1); agents: a; }")
                viewer = Rewinder(self, "a.mas2j", f"--clock={clock}", "--watch")
                viewer.ask("goal", agent="a", goal="note")
                viewer.order("set", name="tip", value="1")
                viewer.ask("query", agent="a", formula=".asserta(told)")
                self.write("a.asl", source + " +!more.")
                self.assertEqual(viewer.until(reloads=1)["state"], "paused")
                self.assertEqual(viewer.beliefs("a"), ["told"])

    def test_a_goal_waits_if_the_run_was_stepped_to_its_end(self):
        viewer = self.view("+!note <- +noted.", *VIRTUAL)
        viewer.order("step")
        viewer.until(state="ended")
        viewer.ask("goal", agent="a", goal="note")
        self.assertEqual(viewer.until(state=lambda state: state != "ended")["state"], "paused")
        self.assertEqual(viewer.beliefs("a"), [])
        viewer.play_to_end()
        self.assertEqual(viewer.beliefs("a"), ["noted"])

    def test_every_mind_is_as_it_was_and_nothing_is_told_twice(self):
        viewer = self.shop("--trace=viewed.jsonl")
        start = viewer.minds()
        seen = self.walk(viewer, 6)
        end = viewer.play_to_end()["t"]
        last = viewer.minds()
        for time in [*reversed(seen), *seen]:
            status = viewer.jump("go_to", t=time)
            self.assertEqual((status["t"], status["state"], status["past"]["until"]),
                             (time, "paused", end))
            self.assertEqual((viewer.minds(), viewer.printed()), seen[time])
        self.assertEqual(viewer.jump("go_to", t=99)["state"], "ended")
        self.assertEqual(viewer.minds(), last)
        self.assertFalse(viewer.jump("go_to", t=-1)["past"]["canStepBack"])
        self.assertEqual(viewer.minds(), start)
        self.assertEqual(viewer.ask("step_back"), "this is as far back as the run goes")
        self.assertEqual(viewer.ask("mind", agent="cat", id=3),
                         "cat has yet to be created at this moment")
        viewer.play_to_end()
        self.assertEqual(viewer.minds(), last)

        output, errors = viewer.finish()
        whole = self.conatus("run", "shop.mas2j", *VIRTUAL, "--trace=whole.jsonl")
        self.assertEqual(output, whole.stdout)
        self.assertEqual(errors, "note: the run has ended; its page stays until Ctrl-C\n" +
                         whole.stderr)
        self.assertEqual(self.json_lines("viewed.jsonl"), self.json_lines("whole.jsonl"))

    def test_going_on_past_the_present_gives_the_uncut_output(self):
        viewer = self.shop()
        self.walk(viewer, 4)
        self.assertEqual(viewer.jump("go_to", t=1.5)["t"], 1.5)
        viewer.play_to_end()
        self.assertEqual(viewer.finish()[0], self.conatus("run", "shop.mas2j", *VIRTUAL).stdout)

    def test_step_back_undoes_next_formula_on_either_clock(self):
        for clock in ("virtual", "real"):
            with self.subTest(clock):
                viewer = self.view(COUNTER, "--clock", clock)
                seen = [(viewer.stop_after("step_formula", agent="a")["line"], viewer.minds())
                        for _ in range(10)]
                self.assertEqual([line for line, _ in seen], [4, 5, 6] * 3 + [2])
                viewer.play_to_end()
                for expected in reversed(seen):
                    line = viewer.jump("step_back")["stop"]["line"]
                    self.assertEqual((line, viewer.minds()), expected)
                self.assertEqual(viewer.ask("step_back", agent="a"),
                                 "a has no earlier formula to go back to")
                line = viewer.stop_after("step_formula", agent="a")["line"]
                self.assertEqual((line, viewer.minds()), seen[1])
                viewer.play_to_end()
                self.assertEqual(viewer.finish()[0], "[a] 0\n[a] 1\n[a] 2\n[a] done\n")

    def test_breakpoints_are_passed_in_a_replay_and_stop_the_run_that_goes_on(self):
        viewer = self.shop()
        viewer.order("speed", speed=0)
        viewer.order("break", event="+!sell")
        for _ in range(3):
            viewer.stop_after("play")
        third = viewer.minds()
        status = viewer.jump("step_back", agent="shop")
        self.assertEqual((status["t"], status["stop"]["agent"], status["stop"]["line"]),
                         (2, "shop", 4))
        self.assertEqual(viewer.stop_after("play")["reason"], "event +!sell(3)[source(ann)]")
        self.assertEqual(viewer.minds(), third)

    def test_earlier_changes_stay_and_later_ones_go_when_the_run_goes_on(self):
        viewer = self.shop()
        self.walk(viewer, 1)
        viewer.order("set", name="tip", value="0.5")
        self.assertEqual(viewer.ask("query", agent="ann", formula=".random(X)")["isCut"], False)
        viewer.ask("query", agent="ann", formula=".asserta(rich)")
        seen = self.walk(viewer, 2)
        viewer.ask("goal", agent="shop", goal="restock(0)")
        viewer.play_to_end()
        self.assertIn("none(6)", viewer.printed())
        last = viewer.minds()

        time = min(seen)
        viewer.jump("go_to", t=time)
        self.assertEqual(viewer.minds(), seen[time][0])
        self.assertIn("tip(0.5)", viewer.beliefs("shop"))
        self.assertIn("rich", viewer.beliefs("ann"))
        viewer.jump("go_to", t=99)
        self.assertEqual(viewer.minds(), last)
        self.assertEqual(viewer.jump("go_to", t=0.5)["controls"][0]["value"], 0)

        viewer.jump("go_to", t=time)
        viewer.play_to_end()
        self.assertEqual([each[:6] for each in viewer.printed() if each != "purr"],
                         ["sold(1", "tip(0.", "sold(2", "sold(3", "sold(4", "sold(5", "none(6"])
        self.assertEqual(viewer.ask("mind", agent="shop")["messages"]["total"], 11)
        output, errors = viewer.finish()
        self.assertEqual(re.findall(r"sold\((\d)", output), list("12345"))
        self.assertIn(f"the run went back, and goes on anew from {max(seen):.3f} s", errors)

    def test_a_change_at_a_breakpoint_is_made_again_in_a_replay(self):
        viewer = self.view(COUNTER, *VIRTUAL)
        for _ in range(2):
            viewer.stop_after("step_formula", agent="a")
        viewer.ask("goal", agent="a", goal="note")
        viewer.play_to_end()
        self.assertIn("noted", viewer.beliefs("a"))
        viewer.jump("step_back")
        self.assertIn("noted", viewer.beliefs("a"))
        viewer.jump("go_to", t=-1)
        viewer.play_to_end()
        self.assertEqual(viewer.beliefs("a"), ["seen(0)", "seen(1)", "seen(2)"])

    def test_a_change_in_the_past_makes_a_new_present(self):
        viewer = self.shop()
        viewer.play_to_end()
        viewer.jump("go_to", t=1.5)
        self.assertEqual(viewer.ask("query", agent="shop", formula="stock(N)")["answers"],
                         [[["N", "4"]]])
        self.assertEqual(viewer.jump("go_to", t=1.25)["past"]["until"], 6)
        viewer.ask("goal", agent="shop", goal="restock(0)")
        viewer.play_to_end()
        self.assertEqual(viewer.ask("mind", agent="shop")["messages"]["total"], 7)
        self.assertIn("[shop] none(6)\n[shop] restocked(0)\n", viewer.finish()[0])

    def test_the_real_clock_reads_the_same_in_a_replay(self):
        viewer = self.view("""!go(0). +!go(40).
            +!go(N) <- .nano_time(T); +at(N, T, system.time); .print(T);
                       for (.range(_, 1, 3000)) { -+busy(N) }; .wait(N mod 3); !go(N + 1).""")
        end = viewer.play_to_end()["t"]
        last, printed = viewer.minds(), viewer.printed()
        self.assertGreater(len(set(printed)), 20)
        viewer.jump("go_to", t=end / 2)
        self.assertEqual(viewer.printed(), printed[:len(viewer.printed())])
        self.assertLess(len(viewer.printed()), 40)
        viewer.jump("go_to", t=-1)
        viewer.play_to_end()
        self.assertEqual((viewer.minds(), viewer.printed()), (last, printed))
        output, errors = viewer.finish()
        self.assertEqual(output, "".join(f"[a] {each}\n" for each in printed))
        self.assertNotIn("differs", errors)

    def test_the_real_clock_goes_back_from_a_sleep_and_from_its_limit(self):
        viewer = self.view("!go. +!go <- .print(1); .wait(50); .print(2); .wait(200); .print(3).",
                           "--keep-alive", "--until=0.5s")
        viewer.order("play")
        viewer.until(t=lambda t: t > 0)
        viewer.jump("step_back")
        viewer.play_to_end()
        self.assertEqual(viewer.jump("go_to", t=99)["state"], "ended")
        viewer.jump("go_to", t=-1)
        viewer.play_to_end()
        self.assertEqual(viewer.finish(), (
            "[a] 1\n[a] 2\n[a] 3\n", "note: the run has ended; its page stays until Ctrl-C\n"))

    def test_a_replay_writes_no_file(self):
        viewer = self.view("""!go. +!go <- +early; .save_agent("kept.asl"); .wait(1000);
                                           +late; .save_agent("kept.asl").""", *VIRTUAL)
        viewer.play_to_end()
        kept = self.write("kept.asl", "mine.")
        viewer.jump("go_to", t=0.5)
        self.assertEqual(kept.read_text(), "mine.")
        viewer.ask("query", agent="a", formula=".asserta(other)")
        viewer.play_to_end()
        self.assertIn("other", kept.read_text())

    def test_a_replay_that_differs_says_so(self):
        viewer = self.view("""!go. +!go <- .list_files(".", ".*txt", Files);
            for (.member(File, Files)) { .print(File) }; .wait(1000).""", *VIRTUAL)
        viewer.play_to_end()
        self.write("new.txt", "")
        viewer.jump("go_to", t=99)
        self.assertIn("the replay differs", first(viewer.known, kind="problem")["text"])

    def test_an_edit_stays_in_the_past_and_applies_when_the_run_goes_on(self):
        source = "!go(0). +!go(4). +!go(N) <- .wait(1000); +old(N); !go(N + 1)."
        viewer = self.view(source, *VIRTUAL, "--watch")
        self.walk(viewer, 1)
        self.write("a.asl", source.replace("old", "newer"))
        viewer.until(reloads=1)
        self.assertIn("newer", viewer.ask("source", file="a.asl")["text"])
        viewer.play_to_end()
        viewer.jump("go_to", t=3)
        self.assertEqual(viewer.beliefs("a"), ["newer(2)", "old(0)", "old(1)"])
        self.assertEqual(viewer.jump("go_to", t=0.5)["reloads"], 0)
        self.assertEqual(viewer.ask("source", file="a.asl")["text"], source)
        viewer.play_to_end()
        self.assertEqual(viewer.beliefs("a"), ["newer(1)", "newer(2)", "newer(3)", "old(0)"])

    def test_the_moment_that_is_shown_is_saved_and_a_restored_run_goes_back(self):
        viewer = self.shop("--save=cut.snapshot")
        viewer.play_to_end()
        viewer.jump("go_to", t=2.5)
        viewer.jump("step_back")
        whole = viewer.finish()[0]
        viewer = Rewinder(self, "--restore=cut.snapshot")
        self.assertEqual(viewer.play_to_end()["past"]["from"], 2)
        viewer.jump("go_to", t=3)
        self.assertEqual(viewer.beliefs("shop"), ["stock(2)"])
        rest = viewer.finish()[0]
        self.assertTrue(whole.endswith(rest) and "sold(3" in rest and "sold(1" not in rest, rest)

    def test_a_long_run_keeps_few_snapshots_and_all_of_its_past(self):
        viewer = self.view("!go(0). +!go(N) <- .wait(1000); -+count(N); !go(N + 1).", *VIRTUAL)
        viewer.order("speed", speed=0)
        viewer.order("play")
        full = viewer.until(past=lambda past: past["snapshots"] == 100)
        later = viewer.until(t=lambda t: t > 3 * full["t"])["past"]
        self.assertEqual((later["snapshots"], later["from"]), (100, 0))
        self.assertLess(later["bytes"], 1.5 * full["past"]["bytes"])
        for time in (int(full["t"]), 17, int(later["until"]) - 1):
            viewer.jump("go_to", t=time)
            self.assertEqual(viewer.beliefs("a"), [f"count({time - 1})"])

    def with_peer(self, ready):
        self.write("peer.py", PEER.replace("READY", ready).replace(
            "AT_SAVE", "send('state', state=json.dumps(draw.getstate()))"))
        self.write("a.asl", "!go. +!go <- for (.range(_, 1, 3)) { roll(N); .print(N) }.")
        self.write("m.mas2j", f'MAS m {{ environment: process(["{sys.executable}", "peer.py"]) '
                   "agents: a; }")
        viewer = Rewinder(self, "m.mas2j", *VIRTUAL)
        viewer.play_to_end()
        return viewer

    def test_a_peer_with_the_hook_goes_back_too(self):
        viewer = self.with_peer("{'saves': True}")
        printed = viewer.printed()
        viewer.jump("go_to", t=1.5)
        self.assertEqual(viewer.printed(), printed[:1])
        viewer.play_to_end()
        self.assertEqual(viewer.printed(), printed)
        self.assertEqual(viewer.finish()[0], self.conatus("run", "m.mas2j", *VIRTUAL).stdout)

    def test_a_run_that_cannot_be_saved_runs_and_says_why_it_cannot_go_back(self):
        viewer = self.with_peer("{}")
        self.assertIn('did not say "saves": true', viewer.status["past"]["obstacle"])
        self.assertEqual(viewer.ask("step_back"), viewer.status["past"]["obstacle"])
        self.assertEqual(viewer.finish()[0], self.conatus("run", "m.mas2j", *VIRTUAL).stdout)

    def test_the_bar_goes_back_with_its_world(self):
        bar = [ROOT / "examples/bar", "--set=waiters=3", "--set=customers=6", "--set=account=all",
               *VIRTUAL, "--until=120s"]
        viewer = Rewinder(self, *bar, "--trace=viewed.jsonl")
        viewer.play_to_end()
        last = viewer.minds()
        for time in (80, 31.5, 60):
            self.assertEqual(viewer.jump("go_to", t=time)["t"], time)
            viewer.jump("step_back")
        viewer.play_to_end()
        self.assertEqual(json.dumps(viewer.minds(), indent=1), json.dumps(last, indent=1))
        whole = self.conatus("run", *bar, "--trace=whole.jsonl")
        self.assertEqual(viewer.finish()[0], whole.stdout)
        self.assertEqual(self.json_lines("viewed.jsonl"), self.json_lines("whole.jsonl"))
