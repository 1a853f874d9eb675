import json
import re
import signal
import socket
import time
import unittest
from pathlib import Path

from support import BUILD, ROOT, CommandTest
from viewing import Viewer, first

needs_viewer = unittest.skipUnless((BUILD / "lib/conatus/http.so").exists(), "built without it")
TICKER = "!tick(0). +!tick(N) <- .wait(1000); -+count(N); !tick(N + 1)."
SMALL_BAR = [ROOT / "examples/bar", "--set=waiters=3", "--set=customers=6", "--set=account=all"]


@needs_viewer
class Live(CommandTest):
    def view(self, source, *flags):
        self.write("a.asl", source)
        return Viewer(self, "run", "a.asl", "--view", "--clock=virtual", *flags)

    def test_only_its_own_page_may_use_it(self):
        viewer = self.view(TICKER, "--paused")
        own = viewer.address.netloc
        play = json.dumps({"command": "play"})
        for route, body in (("", None), ("events", None), ("command", play)):
            for wrong in ({"query": ""}, {"query": "token=" + "0" * 32}, {"Origin": "null"},
                          {"Host": "other.invalid"}, {"Host": "localhost:1.other.invalid"},
                          {"Origin": "http://127.0.0.1:1"}):
                with self.subTest(route=route, wrong=wrong):
                    self.assertEqual(viewer.request(route, body, **wrong).status, 403)
        self.assertEqual(first(viewer.records(), kind="status")["state"], "paused")
        self.assertEqual(viewer.request("command", play, Origin="http://" + own).status, 200)
        listening = re.findall(rf"(\w+):{viewer.address.port:04X} 0+:0000 0A", "".join(
            table.read_text() for table in Path("/proc/net").glob("tcp*")))
        self.assertEqual(listening, ["0100007F"])

    def test_bad_commands_are_refused(self):
        viewer = self.view(TICKER + " loop :- .range(_, 1, 1e15) & false.", "--paused")
        for body in ("", "{", "[]", '{"command": 1}', "[" * 100_000):
            self.assertEqual(viewer.request("command", body).status, 400)
        for command, fields, refusal in (
            ("fly", {}, "no command named fly"),
            ("mind", {"agent": "b"}, "no agent named b"),
            ("speed", {"speed": -1}, "the speed must be"),
            ("source", {"file": "b.asl"}, "no file named b.asl"),
            ("break", {"event": "tick"}, "expected an event"),
            ("goal", {"agent": "a", "goal": "1"}, "expected a literal"),
            ("query", {"agent": "a", "formula": "loop"}, "too many steps"),
            ("set", {"name": "x", "value": "1"}, "no parameter named x"),
        ):
            self.assertIn(refusal, viewer.ask(command, **fields))
        viewer.finish()

    def test_an_answer_leaves_out_a_variable_that_is_only_itself(self):
        viewer = self.view(TICKER, "--paused")
        self.assertEqual(viewer.ask("query", agent="a", formula=".member(X, [_, f(Y)])")["answers"],
                         [[], [["X", "f(Y)"]]])
        viewer.finish()

    def test_the_page_hears_of_a_job_that_cannot_be_finished(self):
        self.write("w.toml", """version = 2
            objects = [{ class = "actor", name = "a", at = [0, 0] }]
            arrivals = [{ job = "j", count = 1 }]
            jobs.j.steps = [{ name = "s" }]""")
        self.write("a.asl", "")
        self.write("m.mas2j", 'MAS m { environment: world("w.toml") agents: a; }')
        viewer = Viewer(self, "run", "m.mas2j", "--view", "--clock=virtual")
        self.assertIn("w.toml:4: the step s", first(viewer.records(), kind="problem")["text"])
        self.assertEqual(viewer.finish()[1].count("cannot be finished"), 1)

    def test_pause_outlasts_a_query_that_cannot_pause(self):
        viewer = self.view("""!g. +!g <- X = .count(.range(_, 1, 1e15) & false).
            -!g[error_msg(Why)] <- .print(Why); .wait(1e9).""", "--limit=steps=1e15")
        viewer.ask("pause")
        viewer.ask("play")
        self.assertIn("nested_steps=50000000", first(viewer.records(), kind="print")["text"])

    def test_a_term_too_large_to_print_is_shown_in_part(self):
        viewer = self.view("""!g. +!g <- .findall(N, .range(N, 1, 9999), List); +long(List);
            .send(self, tell, sent(List)).""", "--limit=text=10000")
        viewer.wait_for_end()
        mind = viewer.ask("mind", agent="a")
        self.assertRegex(mind["messages"]["items"][0]["content"], r"^sent\(\[1,2,.*…$")
        self.assertEqual([each["text"][-1] for each in mind["beliefs"]["items"]], ["…"] * 2)

    def test_a_port_in_use_is_an_error(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            result = self.run_source("", "--view", f"--port={taken.getsockname()[1]}")
        self.assertEqual(result.returncode, 2)
        self.assertIn("is the port in use?", result.stderr)

    def test_a_step_goes_to_the_next_instant(self):
        for clock in ("virtual", "real"):
            self.write("a.asl", "!greet. +!greet <- .print(hi). " +
                       TICKER.replace("1000", "3600000"))
            viewer = Viewer(self, "run", "a.asl", "--view", "--paused", "--clock", clock)
            records = viewer.records()
            if clock == "real":
                viewer.ask("play")
                first(records, kind="status", t=lambda t: t > 0.2)
            else:
                viewer.ask("step")
                first(records, kind="print")
                self.assertEqual(first(records, state="paused")["t"], 0)
            for hours in (1, 2):
                viewer.ask("step")
                status = first(records, state="paused", t=lambda t, least=hours * 3600: t >= least)
                self.assertLess(status["t"], hours * 3600 + 1000)
                self.assertEqual(viewer.ask("query", agent="a", formula="count(N)")["answers"],
                                 [[["N", str(hours - 1)]]])

    def stopped(self):
        viewer = self.view("""!go. +!go <- !sub(f(1)); .print(after).
            +!sub(X) <- .print(before);
                        .print(X).""", "--paused")
        viewer.ask("break", file="a.asl", line=3)
        viewer.ask("play")
        first(viewer.records(), stop=bool)
        return viewer

    def test_a_goal_can_be_ended_at_its_own_stop(self):
        for formula, rest in ((".succeed_goal(sub(_))", "[a] after\n"), (".succeed_goal(go)", ""),
                              (".fail_goal(go)", ""), (".drop_intention(go)", "")):
            with self.subTest(formula):
                viewer = self.stopped()
                self.assertEqual(viewer.ask("query", agent="a", formula=formula)["answers"], [[]])
                viewer.ask("mind", agent="a")
                viewer.ask("play")
                viewer.wait_for_end()
                self.assertEqual(viewer.finish()[0], "[a] before\n" + rest)

    def test_ctrl_c_at_a_stop_goes_no_further(self):
        self.assertEqual(self.stopped().finish(), ("[a] before\n", ""))

    def test_the_warnings_of_a_query_go_to_the_page_alone(self):
        viewer = self.stopped()
        for formula, warning in ((".wait(1)", "makes its intention wait"),
                                 (".kill_agent(a)", "cannot run here")):
            reply = viewer.ask("query", agent="a", formula=formula)
            self.assertEqual(reply["answers"], [])
            self.assertIn(warning, reply["warnings"][0])
        viewer.ask("play")
        viewer.wait_for_end()
        self.assertEqual(viewer.finish(), ("[a] before\n[a] f(1)\n[a] after\n", ""))

    def test_a_query_gives_a_polling_agent_no_extra_turn(self):
        viewer = self.view("""n(0). !poll. !end. +!poll : n(N) <- -+n(N + 1); !poll.
            +!end <- .wait(3600000); ?n(N); .print(N); .stopMAS.""", "--think-time=1s")
        plain = self.conatus("run", "a.asl", "--clock=virtual", "--think-time=1s")
        first(viewer.records(), kind="status", t=lambda t: t > 0)
        self.assertTrue(viewer.ask("query", agent="a", formula=".my_name(Me)")["answers"])
        viewer.ask("speed", speed=0)
        viewer.wait_for_end()
        self.assertEqual(viewer.finish(), (plain.stdout, plain.stderr))

    def test_ctrl_c_does_not_wait_for_training(self):
        viewer = Viewer(self, "view")
        # Samples that are all alike take the whole minute that the lab allows.
        approach = [[9, 0, 180, "left"]] * 20_000 + [[1, 0, 180, "none"]]
        viewer.send("command", json.dumps(
            {"command": "lab.navigation.train", "rounds": 5, "approaches": [approach]}))
        self.assertIn("goal", viewer.ask("lab.navigation.rules"))
        viewer.process.send_signal(signal.SIGINT)
        self.assertEqual(viewer.process.wait(timeout=40), -signal.SIGINT)

    def test_watching_changes_nothing(self):
        flags = [*SMALL_BAR, "--clock=virtual", "--seed=7"]
        plain = self.conatus("run", *flags, "--trace=plain.jsonl")
        viewer = Viewer(self, "run", *flags, "--trace=seen.jsonl", "--view", "--paused")
        viewer.ask("break", event="+!choose")
        viewer.ask("speed", speed=500)
        viewer.ask("play")
        stops = 0
        for record in viewer.records():
            if record.get("state") == "ended":
                break
            if record.get("stop", {"number": 0})["number"] > stops:
                stops += 1
                agent = record["stop"]["agent"]
                self.assertTrue(viewer.ask("mind", agent=agent)["decisions"])
                self.assertTrue(viewer.ask("query", agent="manager", formula=".my_name(X)"))
                if stops == 20:
                    viewer.ask("unbreak", id=1)
                viewer.ask("step_formula" if stops % 2 else "play", agent=agent)
        viewer.wait_for_end()
        self.assertGreaterEqual(stops, 20)
        self.assertEqual(viewer.finish(), (plain.stdout, plain.stderr))
        self.assertEqual(self.json_lines("plain.jsonl"), self.json_lines("seen.jsonl"))

    def test_a_slider_changes_sociability(self):
        viewer = Viewer(self, "run", *SMALL_BAR, "--clock=virtual", "--view")
        records = viewer.records()
        controls = first(records, kind="status", t=lambda t: t > 0)["controls"]
        self.assertEqual([each["name"] for each in controls],
                         ["give_utility", "meeting_lifetime", "sociability", "weights"])
        self.assertEqual(controls[2], {"name": "sociability", "value": 0.2, "least": 0, "most": 1,
                                       "whole": False})
        self.assertIn("from 0 to 1", viewer.ask("set", name="sociability", value="2"))
        self.assertIn("cannot change", viewer.ask("set", name="waiters", value="2"))
        viewer.ask("set", name="sociability", value="0.9")
        changed = first(records, kind="parameter", name="sociability", value=0.9)
        first(records, kind="status", t=lambda t: t > changed["t"])
        self.assertEqual(viewer.ask("query", agent="waiter2", formula="social::sociability(S)"),
                         {"answers": [[["S", "0.9"]]], "isCut": False, "warnings": []})

    def test_a_page_that_reads_nothing_costs_bounded_memory(self):
        def peak(count):
            viewer = self.view(f"""!go. +!go <- for (.range(N, 1, {count})) {{
                conatus.trace(note(text("{'x' * 4000}"), number(N))) }}; conatus.metric(n, 1).""",
                               "--paused", "--stats")
            viewer.request("events")
            viewer.ask("play")
            viewer.wait_for_end()
            late = viewer.records()
            self.assertEqual(next(late)["kind"], "header")
            self.assertEqual(first(late, kind="metric")["value"], 1)
            return float(re.search(r"peak process memory (\S+)", viewer.finish()[1])[1])

        few, many = peak(3000), peak(15_000)
        if "CONATUS_SANITIZE:STRING=\n" in (BUILD / "CMakeCache.txt").read_text():
            self.assertLess(many - few, 24)

    def test_a_run_stays_at_its_breakpoint_when_no_page_is_open(self):
        viewer = self.view("!go. +!go <- .print(done).", "--paused")
        viewer.ask("break", file="a.asl", line=1)
        viewer.ask("play")
        records = viewer.records()
        self.assertEqual(first(records, stop=bool)["stop"]["line"], 1)
        records.close()
        time.sleep(6.5)
        self.assertEqual(len(viewer.ask("breakpoints")), 1)
        self.assertEqual(viewer.ask("mind", agent="a")["intentions"]["total"], 1)
        viewer.ask("play")
        viewer.wait_for_end()
        self.assertEqual(viewer.finish()[0], "[a] done\n")


@needs_viewer
class Replay(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_source('!go. +!go <- .print("</script><!--é"); .wait(5); .print(last).',
                        "--clock=virtual", "--trace=t.jsonl")
        self.trace = (self.folder / "t.jsonl").read_bytes()

    def export(self, trace):
        (self.folder / "u.jsonl").write_bytes(trace)
        self.result = self.conatus("view", "u.jsonl", "--export=page.html")
        if self.result.returncode != 0:
            return None
        page = (self.folder / "page.html").read_text(encoding="utf-8")
        return json.loads(re.search(r'application/json">([^<]*)</script>', page)[1])

    def printed(self, trace):
        recording = self.export(trace)
        return [each["text"] for each in recording["records"] if "text" in each], recording["cut"]

    def test_a_whole_trace(self):
        for trace in (self.trace, b"\xef\xbb\xbf" + self.trace.replace(b"\n", b"\r\n\r\n")):
            self.assertEqual(self.printed(trace), (["</script><!--é", "last"], False))

    def test_messages_are_kept_as_far_as_there_is_room(self):
        header, *rest = self.trace.splitlines(keepends=True)
        message = json.dumps({"t": 0, "kind": "message", "content": "x" * 2**20}).encode() + b"\n"
        recording = self.export(b"".join([header, message * 20, *rest]))
        kinds = [each["kind"] for each in recording["records"]]
        self.assertEqual((kinds.count("message"), recording["unshownMessages"], kinds[-1]),
                         (16, 4, "end"))

    def test_a_cut_trace_plays_up_to_the_cut(self):
        cut = self.trace[:self.trace.index(b"last")]
        for trace in (cut, cut + b"\0" * 99, cut[:cut.rindex(b"\n") + 1]):
            self.assertEqual(self.printed(trace), (["</script><!--é"], True))
            self.assertRegex(self.result.stderr, r"u.jsonl:\d+: .* so the replay ends there")

    def test_what_is_no_trace_is_refused(self):
        for trace, refusal in ((b"", "not a trace"), (b"a,b\n", "not a trace"),
                               (self.trace.replace(b'"version":1', b'"version":2'), "version 2")):
            self.assertIsNone(self.export(trace))
            self.assertIn(refusal, self.result.stderr)
        self.assertIn("cannot read no.jsonl", self.conatus("view", "no.jsonl").stderr)

    def test_the_trace_is_never_overwritten(self):
        self.assertEqual(self.conatus("view", "t.jsonl", "--export=./t.jsonl").returncode, 1)
        self.assertEqual((self.folder / "t.jsonl").read_bytes(), self.trace)
