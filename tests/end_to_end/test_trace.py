from support import CommandTest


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

        self.assertEqual(kinds("--trace-kinds=print,sale,sail"), ["print", "sale"])
        self.assertIn("no event of the kind sail", self.result.stderr)
        self.assertEqual(kinds("--trace-agents=[bc]*", "--trace-skip=goal"),
                         ["joined", "joined", "print", "metric", "message", "message"])

    def test_a_trace_that_cannot_be_written_is_an_error(self):
        self.assertEqual(self.run_source("", "--trace=no/such.jsonl").returncode, 2)
        result = self.run_source("", "--trace=/dev/full")
        self.assertEqual(result.returncode, 1)
        self.assertIn("No space left", result.stderr)

    def test_a_program_that_does_not_load_spares_the_old_trace(self):
        old = self.write("t.jsonl", "old")
        self.assertEqual(self.run_source("+!", "--trace=t.jsonl").returncode, 2)
        self.assertEqual(old.read_text(encoding="utf-8"), "old")
