"""Actions with several answers, and the index behind .length and .nth."""

from support import CommandTest


class Searches(CommandTest):
    def check(self, body, expected, *flags, plans=""):
        result = self.run_source(f"!main. +!main <- {body}. {plans}", "--clock", "virtual", *flags)
        self.assertEqual((result.stdout, result.stderr), (f"[a] {expected}\n", ""))

    def test_a_search_sees_a_collection_as_it_was(self):
        for kind in ("set", "queue"):
            self.check(f""".{kind}.add_all(C, [a, b, c]);
                .findall(X, .member(X, C) & .{kind}.add(C, more(X)), Seen);
                .print(Seen, " ", .length(C))""", "[a,b,c] 6")
        self.check(""".map.put(M, a, 1); .map.put(M, b, 2);
            .findall([K, V], .map.key(M, K) & .map.value(M, V) & .map.clear(M), Seen);
            .print(Seen)""", "[[a,1],[a,2]]")

    def test_positions_in_lists_that_share_a_tail(self):
        # Each item is the length of the list that starts with it.
        plans = """
            +!walk(_, 0) <- .print(right).
            +!walk(List, Left)
               <- List = [Length | _];
                  .length(List, Length);
                  for (.range(I, 0, Length - 1, 7)) { .nth(I, List, Length - I) };
                  not .nth(Length - 1, List, 0);
                  !change(List, math.floor(math.random(13)) - 6, Changed);
                  !walk(Changed, Left - 1).
            +!change([_ | Tail], By, Changed) : By < 0 & Tail \\== []
               <- !change(Tail, By + 1, Changed).
            +!change([Head | Tail], By, Changed) : By > 0
               <- !change([Head + 1, Head | Tail], By - 1, Changed).
            +!change(List, _, List)."""
        self.check(".findall(I, .range(I, 90, 1, -1), List); !walk(List, 1000)", "right",
                   "--seed", "1", plans=plans)

    def test_positions_in_more_lists_than_are_indexed(self):
        self.check(""".findall(Row, .range(R, 0, 19) & .findall(R * C, .range(C, 0, 99), Row), M);
            .count(.range(C, 0, 99) & .range(R, 0, 19) & .nth(R, M, Row) & .length(Row, 100) &
                   .nth(C, Row, R * C), Right);
            .print(Right)""", 2000)

    def test_positions_in_a_long_string(self):
        self.check(f"""Text = "{'aé€' * 200}";
            .count(.range(I, 599, 0, -1) & .nth(I mod 3, "aé€", C) & .nth(I, Text, C), Right);
            .substring(End, Text, 598, 600);
            .print(Right, " ", .length(Text), " ", End)""", "600 600 é€")

    def test_an_index_does_not_keep_a_list_alive(self):
        plans = "+!measure <- .findall(I, .range(I, 1, 500000), List); .length(List, 500000)."
        self.check("for (.range(_, 1, 3)) { !measure; .wait(1) }; .print(fits)", "fits",
                   "--limit", "memory=2.4e7", plans=plans)
