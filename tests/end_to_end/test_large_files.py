"""Tables and worlds take memory near their data's size, and it counts toward the limit."""

from support import IS_SANITIZED, CommandTest

LOAD = 'knn.load("t.csv", [linear(x), linear(y)], name, T)'


def objects(first, last):
    return "".join(f'[[objects]] # [x], "\nclass = "place"\nname = "p{n}"\nat = [{n}, 0]\n'
                   f"[objects.properties]\nsize = {n}\n" for n in range(first, last))


class LargeFiles(CommandTest):
    def write_table(self, rows):
        lines = (f"{n % 1000},{n // 1000},kind{n % 7}\n" for n in range(rows))
        return self.write("t.csv", "x,y,name\n" + "".join(lines)).stat().st_size

    def run_world(self, text, body, *flags):
        self.write("w.toml", "version = 1\n" + text)
        self.write("m.mas2j", 'MAS m { environment: world("w.toml") agents: a; }')
        self.write("a.asl", f"!g. +!g <- {body}.")
        return self.conatus("run", ".", "--clock=virtual", *flags)

    def assert_grows_by_less(self, small, large, most):
        if not IS_SANITIZED:
            self.assertLess(self.peak_bytes(large) - self.peak_bytes(small), most)

    def test_a_table_takes_a_few_times_its_file(self):
        source = f"!g. +!g <- {LOAD}; knn.nearest(T, [999, 399], 1, N); .print(N)."
        self.write_table(1)
        small = self.run_source(source, "--stats")
        size = self.write_table(400_000)
        large = self.run_source(source, "--stats")
        self.assertEqual(large.stdout, '[a] [neighbour("kind5",0,399999)]\n')
        self.assert_grows_by_less(small, large, 8 * size)

    def test_tables_count_toward_the_limit_while_they_are_held(self):
        self.write_table(100_000)
        source = f"""!g(0). +!g(6) <- .print(all). +!g(N) <- {LOAD}; KEEP; !g(N + 1).
                     -!g(_)[error(E), error_msg(M)] <- .print(E, " ", M); .stopMAS."""
        held = self.run_source(source.replace("KEEP", "+kept(T)"), "--limit=memory=2e7")
        self.assertIn("over_limit t.csv needs too much memory, over the limit memory=", held.stdout)
        freed = self.run_source(source.replace("KEEP", "true"), "--limit=memory=2e7")
        self.assertEqual(freed.stdout, "[a] all\n")

    def test_a_world_is_read_a_piece_at_a_time(self):
        body = "world.property(p0, size, A); world.property(p29999, size, B); .print(A, B)"
        small = self.run_world(objects(0, 1), "true", "--stats")
        text = objects(0, 15_000) + "[settings]\nnear = 3\n" + objects(15_000, 30_000)
        large = self.run_world(text, body, "--stats")
        self.assertEqual(large.stdout, "[a] 029999\n", large.stderr)
        self.assert_grows_by_less(small, large, 30_000 * 1200)

    def test_long_lists_keep_their_items_and_lines(self):
        numbers = "".join(f'{n}, # ], "\n' for n in range(30_000))
        text = objects(0, 2000) + f"list = [\n{numbers}]\n" + objects(2000, 4000)
        body = """world.property(p1999, list, L); .findall(N, .range(N, 0, 29999), L);
                  world.property(p3999, size, S); .print(S)"""
        self.assertEqual(self.run_world(text, body).stdout, "[a] 3999\n")
        for good, bad in [("\n20000, #", "\n20000x, #"), ("at = [1000, 0]", "at = 7"),
                          ('name = "p3000"', 'name = "p0"'), ("\n29999, #", "\n{}, #")]:
            with self.subTest(bad):
                line = text.count("\n", 0, text.index(good) + 1) + 2
                result = self.run_world(text.replace(good, bad), "true")
                self.assertEqual(result.returncode, 2)
                self.assertIn(f"w.toml:{line}: ", result.stderr)

    def test_a_world_past_the_limit_is_refused(self):
        for text in (objects(0, 40_000),
                     '[[objects]]\nclass = "place"\nat = [0, 0]\ncount = 1000000',
                     objects(0, 1) + "list = [" + '"",' * 500_000 + "]",
                     "".join(f"key{n} = 1\n" for n in range(100_000))):
            result = self.run_world(text, "true", "--limit=memory=1e7")
            self.assertEqual(result.returncode, 2)
            self.assertIn("needs too much memory, over the limit memory=", result.stderr)
