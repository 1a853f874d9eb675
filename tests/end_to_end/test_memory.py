from support import CommandTest

ENDLESS = {
    "strings": '.concat("text ", N, S); -+last(S)',
    "atoms and predicates": '.concat("name", N, S); .term2string(A, S); +A; -A',
    "agents": '.concat("kid", N, S); .create_agent(S, "kid.asl"); .send(S, tell, x(S));'
              ".kill_agent(S)",
    "plans": '.concat("g", N, S); .term2string(G, S); .add_plan({@G +!G <- X = N}); !G;'
             ".remove_plan(G)",
    "rules": "+{r(N) :- N > 0}; ?r(N); -{r(N) :- N > 0}",
    "timers": ".wait({+never}, 1, _); .send(a, askOne, x, _, 9999999)",
    "forks": "(.wait(99) ||| true); (true |&| true)",
}


class Memory(CommandTest):
    def assert_flat(self, source):
        self.write("kid.asl", "b(1).")
        short, long = (self.run_source(f"{source} !loop({rounds}).", "--clock=virtual", "--stats")
                       for rounds in (20000, 200000))
        self.assertEqual(long.stdout, "[a] done\n", long.stderr)
        self.assertLess(self.peak_bytes(long) - self.peak_bytes(short), 2**20)

    def test_a_loop_stays_flat_whatever_it_makes(self):
        for name, body in ENDLESS.items():
            with self.subTest(name):
                self.assert_flat(f"+!loop(0) <- .print(done). +!loop(N) <- {body}; !loop(N - 1).")

    def test_retrying_stays_flat(self):
        self.assert_flat("+!loop(N) <- N == 0; .print(done). -!loop(N) <- !loop(N - 1).")

    def test_an_idle_agent_is_small(self):
        self.write("a.asl", "b(1). !g. +!g.")
        peaks = []
        for count in (1, 100001):
            self.write("m.mas2j", f"MAS m {{ agents: a #{count}; }}")
            peaks.append(self.peak_bytes(self.conatus("run", ".", "--stats")))
        self.assertLess((peaks[1] - peaks[0]) / 100000, 2000)
