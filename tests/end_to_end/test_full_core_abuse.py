"""As test_core_abuse.py, with the largest arguments and the usual limits."""

import re

from core_abuse import LARGE, SHARED, CaseTest, SweepTest
from support import IS_SANITIZED


class EveryAction(SweepTest):
    def test_large_arguments_are_within_the_limits(self):
        many, deep = (20_000, 20_000) if IS_SANITIZED else (1_000_000, 100_000)
        failures = self.sweep(made=LARGE, many=many, deep=deep)
        self.assertGreater(len(failures), 1000)
        # Only code is refused, when it is too deep to compile or too long to parse.
        refusals = "nested too deeply|too long to parse"
        self.assertEqual([(call, value, message) for call, value, kind, message in failures
                          if kind == "over_limit" and not re.search(refusals, message)], [])

    def test_arguments_that_share_their_parts(self):
        failures = self.sweep("--limit=steps=1e6", made=SHARED)
        self.assertGreater(sum(kind == "over_limit" for _, _, kind, _ in failures), 100)


class Growth(CaseTest):
    def test_with_the_usual_limits(self):
        flags = ["--limit=memory=1e8"] if IS_SANITIZED else []
        for body in (".queue.add(Q, 1); while (true) { .queue.add_all(Q, Q) }",
                     """.findall(N, .range(N, 1, 100000), L); .set.add_all(S, L); .queue.create(Q);
                        while (true) { .set.copy(S, T); .queue.add(Q, T) }""",
                     """!double(20, "a", Text);
                        for (.range(N, 1, 1e9)) { .concat(Text, N, Name); .df_register(Name) }"""):
            with self.subTest(body):
                self.assert_passes("memory", body, *flags)

    def test_the_longest_text(self):
        self.assertEqual(self.printed("""
            !double(25, "aé", Less); .delete(0, 1000000, Less, Text); .reverse(Text, Back);
            .nth(0, Back, Last); .nth(Index, Back, "a"); .prefix("éa", Back); .suffix("aé", Text);
            .print(Last, Index, " ", .length(Back))""", "--limit=text=1.1e8"),
                         [f"é1 {2**26 - 1_000_000}"])
