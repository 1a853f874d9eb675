import json
import re
import unittest

from support import BUILD, ROOT, CommandTest

SAMPLES = ROOT / "tests/formats/trace"


class Trace(CommandTest):
    def events(self, *flags):
        self.write("a.asl", """!g. +!g <- .wait(1500); .send(b, askOne, n(_), _); jump.
            -!g <- conatus.trace(sale(price(2.5), items([line(name("\\"é"))]), sum(f(x))));
                   conatus.trace(oops(1)).""")
        self.write("b.asl", "n(1).")
        self.write("c.asl", '!g. +!g <- .print("hi"); conatus.metric(m, 3).')
        self.result = self.conatus("run", "a.asl", "b.asl", "c.asl", "--clock=virtual", "--seed=7",
                                   "--trace=t.jsonl", *flags)
        self.assertEqual((self.result.returncode, self.result.stdout), (0, "[c] hi\n"))
        return self.json_lines("t.jsonl")

    def test_it_has_a_version_and_each_kind_of_event(self):
        header, *events, end = self.events()
        self.assertEqual((header["format"], header["version"], header["seed"]),
                         ("conatus-trace", 1, "7"))
        self.assertEqual(end, {"t": 1.5, "kind": "end", "metrics": {"m": 3}})
        for expected in (
            {"t": 0, "kind": "goal", "agent": "c", "goal": "!g", "state": "achieved"},
            {"t": 0, "kind": "print", "agent": "c", "text": "hi"},
            {"t": 1.5, "kind": "message", "agent": "b", "to": "a", "performative": "tell",
             "content": "n(1)", "id": 2, "in_reply_to": 3},
            {"t": 1.5, "kind": "goal", "agent": "a", "goal": "!g", "state": "failed",
             "reason": "action_failed"},
            {"t": 1.5, "kind": "sale", "agent": "a", "price": 2.5, "items": [{"name": '"é'}],
             "sum": "f(x)"},
            {"t": 1.5, "kind": "event", "agent": "a", "term": "oops(1)"},
        ):
            self.assertIn(expected, events)

    def test_filters(self):
        def kinds(*flags):
            return [each["kind"] for each in self.events(*flags)[1:-1]]

        self.assertEqual(kinds("--trace-kinds=print,sale,unheard_of"), ["print", "sale"])
        self.assertIn("no event of the kind unheard_of", self.result.stderr)
        self.assertEqual(kinds("--trace-agents=[bc]*", "--trace-skip=goal"),
                         ["joined", "joined", "print", "metric", "message", "message"])

    def test_a_misspelt_filter_is_refused_before_the_run(self):
        source = "!g. +!g <- .print(hi); conatus.trace(sale(price(1)))."
        for flag, refusal in (("--trace-kinds=goal,mesage", "did you mean message?"),
                              ("--trace-skip=goals", "did you mean goal?"),
                              ("--trace-kinds=sales", "did you mean sale?"),
                              ("--trace-agents=a,aa", "no agent is named aa; did you mean a?")):
            result = self.run_source(source, "--trace=t.jsonl", flag)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(refusal, result.stderr)
            self.assertFalse((self.folder / "t.jsonl").exists())
        result = self.run_source("!g. +!g <- .create_agent(b). // goals(...)", "--trace=t.jsonl",
                                 "--trace-skip=goals,room_entered", "--trace-agents=b,c")
        self.assertEqual((result.returncode, result.stderr),
                         (0, "warning: the trace has no event of an agent named c\n"))

    def test_no_kind_of_ours_is_a_misspelling_whatever_the_project_includes(self):
        manual = (ROOT / "docs/experiments.md").read_text("utf-8").partition("| Kind | Fields |")[2]
        kinds = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (.*?) \|", manual, re.M))))
        for path in (ROOT / "agents").rglob("*.asl"):
            kinds |= set(re.findall(r"conatus\.trace\(([a-z]\w*)", path.read_text("utf-8")))
        self.assertLessEqual({"auction", "grid_cell", "table_voted"}, kinds)
        near_misses = " ".join(f"{kind}s(1)." for kind in kinds)
        result = self.run_source(near_misses, "--trace=t.jsonl", "--trace-kinds", ",".join(kinds))
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_record_cannot_take_a_kind_of_the_formats_own(self):
        events = ["end(a(1))", "header(version(2))", "goal(by(ann))", "conatus_x(a(1))",
                  "metric(name(x))"]
        self.run_source(f"!g. +!g <- for (.member(E, [{','.join(events)}])) {{conatus.trace(E)}}.",
                        "--trace=t.jsonl", "--trace-kinds=event")
        self.assertEqual([each["term"] for each in self.json_lines("t.jsonl")[1:-1]], events)

    def test_an_atom_in_a_field_is_its_bare_text(self):
        self.run_source("!g. +!g <- conatus.trace(seen(who(#'Ann Lee'), as(f(#'Ann Lee')))).",
                        "--trace=t.jsonl", "--trace-kinds=seen")
        record = self.json_lines("t.jsonl")[1]
        self.assertEqual((record["who"], record["as"]), ("Ann Lee", "f(#'Ann Lee')"))

    def test_terms_that_are_too_large_to_print_are_cut_short(self):
        result = self.run_source("""!g. +!g <- .findall(N, .range(N, 1, 30000), List);
                conatus.trace(long(List)); conatus.trace(record(field(f(List))));
                !double(22, x, Huge); .send(self, hold, Huge); .print(done).
            +!double(0, T, T). +!double(N, T, Whole) <- !double(N - 1, f(T, T), Whole).
            +!kqml_received(_, hold, _, _).""", "--trace=t.jsonl", "--limit=text=10000")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "[a] done\n", ""))
        records = {each["kind"]: each for each in self.json_lines("t.jsonl")}
        for kind, field in (("event", "term"), ("record", "field"), ("message", "content")):
            self.assertEqual((len(records[kind][field]), records[kind][field][-1]), (100_000, "…"))

    def test_the_walk_of_a_long_list_is_not_quadratic(self):
        self.run_source("""!g. +!g <- .findall(N, .range(N, 1, 5000), List); !walk(List).
            +!walk([]). +!walk([_ | Rest]) <- !walk(Rest).""", "--trace=t.jsonl")
        goals = [each["goal"] for each in self.json_lines("t.jsonl") if "goal" in each]
        self.assertIn("!walk([4999,5000])", goals)
        self.assertLessEqual(max(map(len, goals)), 1001)

    def test_a_trace_of_version_1_is_still_what_is_written(self):
        def without_wording(record):
            return record | {"text": ""} if record["kind"] == "problem" else record

        self.conatus("run", SAMPLES, "--clock=virtual", "--seed=1", "--trace=t.jsonl")
        self.assertEqual(*(list(map(without_wording, self.json_lines(name)))
                           for name in ("t.jsonl", SAMPLES / "version1.jsonl")))

    @unittest.skipUnless((BUILD / "lib/conatus/http.so").exists(), "built without the viewer")
    def test_a_trace_of_version_1_opens_whole(self):
        result = self.conatus("view", SAMPLES / "version1.jsonl", "--export=page.html")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        page = (self.folder / "page.html").read_text("utf-8")
        self.assertEqual(json.loads(re.search(r'json">([^<]*)</script>', page)[1])["records"],
                         [each for each in self.json_lines(SAMPLES / "version1.jsonl")
                          if each["kind"] != "goal"])

    def test_a_trace_with_nowhere_to_go_is_refused_before_the_run(self):
        self.assertEqual(self.run_source("", "--trace=no/such.jsonl").returncode, 2)

    def test_a_program_that_does_not_load_spares_the_old_trace(self):
        old = self.write("t.jsonl", "old")
        self.assertEqual(self.run_source("+!", "--trace=t.jsonl").returncode, 2)
        self.assertEqual(old.read_text(encoding="utf-8"), "old")
