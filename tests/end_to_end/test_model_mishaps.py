"""The models' libraries and files, used awkwardly."""

from support import ROOT, CommandTest

RECORDINGS = ROOT / "examples/clones/recordings/synthetic_direct.csv"
NAVIGATION = f'{{include("conatus/navigation.asl")}} navigation::style("{RECORDINGS}").\n'
SEATING = """{include("conatus/seating.asl")}
    +!open <- seating.open(r, [size(4, 4), entrance(0, 0), table(t, [position(1, 1), seats(1)])]).
    """


class Mishaps(CommandTest):
    def printed(self, source, *others):
        result = self.run_source(source, *others, "--clock=virtual", "--seed=1", "--until=70s")
        self.assertEqual(result.stderr, "")
        return [line.split(" ", 1)[1] for line in result.stdout.splitlines()]

    def test_of_two_searches_begun_together_the_later_wins(self):
        self.assertEqual(self.printed(SEATING + """!v(1). !v(2).
            +!v(N) <- !open; !seating::find_seat(r); .print(sat(N)).
            -!v(N)[error(E)] <- .print(E)."""), ["fail_goal", "sat(2)"])

    def test_trying_again_for_a_table_does_not_spin(self):
        source = SEATING + """!v. +!v <- !open; !seating::find_seat(r, p, [a, b]).
            -!v[error(no_table)] <- .print(conatus.seconds); !v.
            """
        self.write("b.asl", source + "!nap. +!nap <- .wait(61500); .suspend(v); .wait(1500); "
                                     ".resume(v).")
        self.assertLessEqual(len(self.printed(source, "b.asl")), 4)

    def test_a_new_approach_waits_for_the_old_step_even_from_a_failure_plan(self):
        lines = self.printed(NAVIGATION + """navigation::pose([6, 0, 180]). !v. !w.
            +!v <- !navigation::approach([0, 0, 0]).
            -!v[error(E)] <- .print(E).
            +!w <- .wait(1500); !navigation::approach([12, 0, 180]).
            -!w <- !navigation::approach([12, 0, 180]).
            +!navigation::step(_, _, _) : T = conatus.seconds
               <- .print(T); .wait(1000); if (T == 3) { .stopMAS }; T \\== 2.""")
        self.assertEqual(lines, ["0", "1", "interrupted", "2", "3"])

    def test_one_who_has_not_walked_can_be_approached(self):
        self.write("b.asl", NAVIGATION + "navigation::own_pose([-6, 0, 0]).")
        self.assertEqual(self.printed(NAVIGATION + """!v(b). !v(_).
            +!v(Who) <- !navigation::approach(Who); .print(arrived).
            -!v(_)[error(E)] <- .print(E).""", "b.asl"), ["wrong_arguments", "arrived"])

    def test_a_table_is_read_whole_or_refused(self):
        for text, expected in (
            ('x,k,label,note\n1,p,a,"\n2,p,b,\n3,p,c,"\n', "t.csv:2: a quote here takes the rows"),
            ('x,k,label,note\n1,p,a,"two\nlines"\n', '[1,"a"]'),
            ("x\tk\tlabel\n1.250\tp\ta\n980\tp\tb\n", "t.csv:2: 1.250 may have decimals"),
            ("label,x,k,note,by,on\n# a remark, or two, here\n#f00,1,2.0\n", '[0,"#f00"]'),
            ('"x", "k", "label"\n1, "2", "a"\nX,K,Label\n', '[0,"a"]'),
        ):
            self.write("t.csv", text)
            self.assertIn(expected, self.printed("""!g. -!g[error_msg(M)] <- .print(M).
                +!g <- knn.load("t.csv", [linear(x), categorical(k)], label, T);
                       knn.nearest(T, [1, 2], 9, [neighbour(L, D, _)]); .print([D, L]).""")[0])
