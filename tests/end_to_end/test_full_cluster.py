from cluster_support import CASES, PROBE, SMALL_SIZES, TRACE, TRANSPORTS, ClusterTest
from support import ROOT

EVERY_LAYOUT = [(ranks, transport) for ranks in (1, 2, 3) for transport in TRANSPORTS]


class EveryLayout(ClusterTest):
    def test_the_conformance_cases_with_several_agents(self):
        cases = [*sorted(CASES.glob("*/main.mas2j")), CASES / "agent_clone.asl"]
        self.assertGreaterEqual(len(cases), 18)
        for case in cases:
            self.compare_runs(EVERY_LAYOUT, case)

    def test_the_benchmarks_at_a_small_size(self):
        for name in SMALL_SIZES:
            self.compare_runs(EVERY_LAYOUT, self.small_benchmark(name))

    def test_all_that_agents_and_plugins_can_do(self):
        mixed = self.copy(ROOT / "tests/cluster/mixed")
        (mixed / "saved").mkdir()
        self.compare_runs(EVERY_LAYOUT, mixed, "--threads", "2", *TRACE, "--trace-skip", "goal")
        self.compare_runs(EVERY_LAYOUT, ROOT / "tests/cluster/deaths", *TRACE)
        for flags in (("--threads", "2"), TRACE):
            self.compare_runs(EVERY_LAYOUT, ROOT / "tests/cluster/natives", *PROBE, *flags)

    def test_a_sweep_of_the_bar(self):
        self.compare_sweeps_of_the_bar(EVERY_LAYOUT)
