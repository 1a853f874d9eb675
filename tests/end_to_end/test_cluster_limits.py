"""A limit is passed at the same moment, wherever the agents live."""

from cluster_support import ClusterTest


class Limits(ClusterTest):
    def test_senders_and_creators_are_refused_as_in_one_process(self):
        self.write("m.mas2j", "MAS m { agents: slow #2; flood #3; maker #2; nap #2; }")
        self.write("slow.asl", "+!work <- .wait(1000).")
        self.write("flood.asl", """!flood(0).
            +!flood(N) <- .send([slow1, slow2], achieve, work); !flood(N + 1).
            -!flood(N)[error_msg(Why)] <- .print(N, " ", Why); .wait(2000);
                .send([slow1, slow2], achieve, work); .print("room again").""")
        self.write("maker.asl", """!make. +!make <- .create_agent(made); !make.
            -!make[error(Kind), error_msg(Why)] <- .print(Kind, " ", Why).""")
        self.write("nap.asl", "!nap. @n[atomic] +!nap <- .suspend.")
        alone = self.compare_runs([(3, "shared memory")], "m.mas2j", "--until=2500ms",
                                  "--limit=backlog=5000", "--limit=agents=20")
        for sign, count in [("backlog=5000", 3), ("room again", 3), ("over_limit there would", 2)]:
            self.assertEqual(alone.stdout.count(sign), count)
        self.assertEqual(alone.stderr.count("still suspended"), 2)
