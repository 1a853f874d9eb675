"""What .save_agent writes loads again; what could not is refused."""

from support import CommandTest


class SavingTest(CommandTest):
    def save_and_load(self, source):
        """Gives what the saved agent prints when it is run alone with the goal `show`."""
        first = self.run_source(source + '\n+!save <- .save_agent("saved.asl", [show]).')
        self.assertEqual((first.returncode, first.stderr), (0, ""))
        second = self.conatus("run", "saved.asl")
        self.assertEqual((second.returncode, second.stderr), (0, ""))
        return [line.removeprefix("[saved] ") for line in second.stdout.splitlines()]

    def test_the_format(self):
        self.save_and_load(r"""
            { register_function("twice", 1, "double") }
            b(1)[source(ann), source(self)]. b("a\d"). any(_). double(X, Y) :- Y = 2 * X.
            !save.
            @[atomic] +!show : b(N) & N < 2 <- if (twice(N) == 2) { !inner }. { +!inner. }
            @named -!show.""")
        self.assertEqual((self.folder / "saved.asl").read_text(encoding="utf-8"), r"""
// Saved by conatus, format 1: plain AgentSpeak.

any(_).
b(1)[source(ann),source(self)].
b("a\d").
double(X,Y) :- Y = 2*X.

!show.

{ register_function("twice", 1, "double") }
@[atomic] +!show : b(N) & N < 2 <- if (twice(N) == 2) { !inner }. { +!inner <- true. }
@named -!show <- true.
+!save <- .save_agent("saved.asl",[show]).
""".lstrip())

    def test_modules_keep_their_namespaces_and_labels(self):
        self.write("module.asl", """
            { namespace(inside, local) }
            inside::secret(7).
            @hello +!hello : inside::secret(N) <- .print(N).""")
        self.assertEqual(self.save_and_load("""
            !start.
            +!start <- .include("module.asl", A); .include("module.asl", B); +modules([A, B]);
                       !save.
            +!show : modules(All) <- for (.member(M, All)) { !M::hello }."""), ["7", "7"])

    def test_names_and_strings_made_at_run_time(self):
        self.assertEqual(self.save_and_load(r"""
            !start.
            +!start <- Name =.. ["Ann Lee", [], []]; .substring("\\", Slash, 0, 1);
                       .concat(Slash, "n", Text); +b(Name, Slash, Text)[source(Name)]; !save.
            +!show : b(Name, Slash, Text)[source(Name)] & .atom(Name)
              <- .print(Name, Slash, Text)."""), [r"Ann Lee\\n"])

    def test_long_chains_nest_no_deeper_than_they_were_written(self):
        branches = " el".join(f"if (X == {n}) {{ .print({n}) }}" for n in range(200))
        printed = self.save_and_load(f"""
            !save. b.
            +!show : {" & ".join(["b"] * 500)} & Y = 0 & X = Y{" + 1" * 199} <- {branches}.""")
        self.assertEqual(printed, ["199"])

    def test_what_would_not_load_is_refused_and_the_old_file_kept(self):
        for making, cause in [("!nest(100000, a, T)", "nest"),
                              ("!nest(300, a, T)", "nest"),
                              (".set.create(T)", "no way to write its set"),
                              (".queue.create(T)", "no way to write its queue"),
                              ("T = [a|U]; U = b", "what follows '|'"),
                              ("T =.. [math.abs, [1], []]", "the name of a function")]:
            with self.subTest(making):
                old = self.write("saved.asl", "old.")
                result = self.run_source(f"""
                    !start.
                    +!start <- {making}; +b(T); .save_agent("saved.asl").
                    -!start[error_msg(Why)] <- .print(Why).
                    +!nest(0, T, T).
                    +!nest(N, T, Whole) <- !nest(N - 1, f(T), Whole).""")
                self.assertIn("cannot save b(", result.stdout)
                self.assertIn(cause, result.stdout)
                self.assertEqual(old.read_text(encoding="utf-8"), "old.")

    def test_a_file_too_large_to_load_is_refused(self):
        result = self.run_source("""
            !start.
            +!start <- for (.range(N, 1, 1000)) { +b(N) }; .save_agent("saved.asl").
            -!start[error(over_limit)] <- .print(refused).""", "--limit", "source=1000")
        self.assertEqual(result.stdout, "[a] refused\n")
        self.assertFalse((self.folder / "saved.asl").exists())
