"""conatus fmt. The property tests and the fuzzer try it on random programs."""

import os
import resource
import shutil
import textwrap

from support import ROOT, CommandTest

UGLY = '// café\n+!g(A,B)<-.print("é");\n\tb.\n'
NEAT = '// café\n+!g(A, B)\n   <- .print("é");\n      b.\n'


class Style(CommandTest):
    def check(self, source, expected):
        """The source becomes `expected`, which then stays as it is."""
        path = self.write("a.asl", textwrap.dedent(source))
        result = self.conatus("fmt", "a.asl")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(path.read_text("utf-8"), textwrap.dedent(expected).lstrip("\n"))
        self.assertEqual(self.conatus("fmt", "--check", "a.asl").returncode, 0)

    def test_spaces(self):
        self.check("""
            {include( "x.asl" )}


            ns :: ~ p( 1,[ H|T ] ) [ a , b ] .  ! go .
            r(X):-not(a)&X= -1-2*3 div 4|X=..[]|X\\==a.
            @l [atomic]+ !g:true<-- +b;+ <c;!!h;? ::d;.f({ + !g<-a },{a:-b});(a;b)|&|c.
            """, """
            { include("x.asl") }

            ns::~p(1, [H | T])[a, b].  !go.
            r(X) :- not (a) & X = -1 - 2 * 3 div 4 | X =.. [] | X \\== a.
            @l[atomic] +!g : true <- -+b; +<c; !!h; ?::d; .f({+!g <- a}, {a :- b}); (a; b) |&| c.
            """)

    def test_what_was_split_gets_a_line_for_each_part(self):
        self.check("""
            @label
            +!g : a &
              (b & c |
              d) & e <-
            f; g;

            if (h) {
            i; j } elif (k) { } else { l; }
            for (m) { n };
            .
            +!h <: done <- a. {
            +e <- b. }
            """, """
            @label
            +!g
                : a
                & (b & c
                   | d)
                & e
               <- f;
                  g;

                  if (h) {
                     i; j
                  } elif (k) {
                  } else {
                     l;
                  }
                  for (m) { n };
                  .
            +!h <: done <- a.
            {
               +e <- b.
            }
            """)

    def test_a_line_has_up_to_100_characters(self):
        fits = f'+!g <- .print("{"é" * 82}").'
        self.assertEqual(len(fits), 100)
        self.check(fits, fits + "\n")
        self.check(fits.replace("é", "éé", 1), f'+!g\n   <- .print("{"é" * 83}").\n')
        numbers = [str(each) for each in range(1000, 1020)]
        self.check(f"list([{','.join(numbers)}]).",
                   f"list([{', '.join(numbers[:15])},\n      {', '.join(numbers[15:])}]).\n")

    def test_comments_stay_with_their_code(self):
        self.check("""
            a. // one
            longer. // two
                    // goes on
            +!g(/* who */ A) : b & // three
                // four
                c <-
              // five
              d // six
              ;
              if (e) {
                f
              // seven
              }.
              /* eight
                 nine */
            """, """
            a.       // one
            longer.  // two
                     // goes on
            +!g(/* who */ A)
                : b  // three
                // four
                & c
               <- // five
                  d;  // six
                  if (e) {
                     f
                     // seven
                  }.
            /* eight
               nine */
            """)

    def test_a_comment_of_several_lines_moves_as_a_whole(self):
        self.check("""
                /*
            stays(a) <-
              indented.
                */
            +!g <- a;
            \t/*
            \t * one

            \t */
            \tb; /* two
                      three */
            \tc.
            """, """
            /*
            stays(a) <-
              indented.
                */
            +!g
               <- a;
                  /*
                   * one

                   */
                  b;  /* two
                         three */
                  c.
            """)

    def test_the_rows_of_a_list_stay(self):
        self.check("""
            board([x,o,x,
              o,x,o,
              x,o,x]).
            """, """
            board([x, o, x,
                   o, x, o,
                   x, o, x]).
            """)

    def test_a_missing_semicolon_is_neither_added_nor_hidden(self):
        self.check("+!g <- a\n +b\n !c.", "+!g\n   <- a\n      +b\n      !c.\n")

    def test_a_silenced_line_keeps_its_code(self):
        source = "!g.\n+!g<-!a;!b;  // conatus: ignore unknown-goal\n .fail.\n"
        self.check(source, source)
        self.assertEqual(self.conatus("check", "--strict", "a.asl").returncode, 0)

    def test_a_file_may_have_no_code(self):
        self.check("", "")
        self.check("\n\n  // only this", "// only this\n")

    def test_each_conformance_case_formats_and_settles(self):
        shutil.copytree(ROOT / "tests/conformance", self.folder / "cases")
        first = self.conatus("fmt", "cases")
        self.assertGreater(first.stdout.count("formatted "), 100)
        self.assertNotIn("cannot format", first.stderr)
        second = self.conatus("fmt", "cases")
        self.assertEqual((second.stdout, second.stderr), ("", first.stderr))


class Files(CommandTest):
    def outcome(self, *arguments):
        result = self.conatus("fmt", *arguments)
        return result.returncode, result.stdout, result.stderr

    def names(self):
        return sorted(each.name for each in self.folder.iterdir())

    def test_check_only_reports(self):
        path = self.write("src/a.asl", UGLY)
        self.write("src/b.asl", NEAT)
        self.assertEqual(self.outcome("--check", ".", "src/a.asl"),
                         (1, "src/a.asl is not formatted\n", ""))
        self.assertEqual(path.read_text("utf-8"), UGLY)

    def test_a_formatted_file_is_not_written(self):
        path = self.write("a.asl", NEAT)
        os.utime(path, (1, 1))
        self.assertEqual(self.outcome("a.asl"), (0, "", ""))
        self.assertEqual(path.stat().st_mtime, 1)

    def test_a_file_that_does_not_parse_is_left_and_the_rest_are_done(self):
        for broken in ("+!g<-.print(1,).", "a( 1).{begin x}", "a( 1). /* open", "a( 1).\0"):
            paths = self.write("a.asl", broken), self.write("b.asl", UGLY)
            usual = self.conatus("check", "--syntax-only", "a.asl").stderr
            self.assertIn("error", usual)
            self.assertEqual(self.outcome("."), (2, "formatted b.asl\n", usual))
            self.assertEqual([each.read_text("utf-8") for each in paths], [broken, NEAT])

    def test_other_files_are_refused_or_skipped(self):
        project = self.write("p.mas2j", "MAS  p{agents:a;}")
        for path, cause in (("p.mas2j", "only .asl files"), (".", "holds no .asl file"),
                            ("none.asl", "cannot read none.asl"), ("none", "cannot find none")):
            status, _, message = self.outcome(path)
            self.assertEqual(status, 2)
            self.assertIn(cause, message)
        self.write("a.asl", UGLY)
        self.assertEqual(self.outcome("."), (0, "formatted a.asl\n", ""))
        self.assertEqual(project.read_text("utf-8"), "MAS  p{agents:a;}")

    def test_the_encoding_the_mark_and_the_line_ends_stay(self):
        path = self.folder / "a.asl"
        for encoding, mark, flags in (
            ("utf-8", "", []), ("utf-8", "\ufeff", []), ("utf-16-le", "\ufeff", []),
            ("utf-16-be", "\ufeff", []), ("utf-32-le", "\ufeff", []),
            ("utf-16-le", "", ["--encoding=utf-16le"]), ("cp1252", "", ["--encoding=windows-1252"]),
            ("gbk", "", ["--encoding=gbk"]),
        ):
            for line_end in ("\n", "\r\n", "\r"):
                with self.subTest(encoding=encoding, mark=mark, line_end=line_end):
                    ugly, neat = ((mark + each.replace("\n", line_end)).encode(encoding)
                                  for each in (UGLY, NEAT))
                    path.write_bytes(ugly)
                    self.assertEqual(self.outcome("a.asl", *flags), (0, "formatted a.asl\n", ""))
                    self.assertEqual(path.read_bytes(), neat)

    def test_a_comment_keeps_bytes_of_an_unknown_encoding(self):
        path = self.folder / "a.asl"
        path.write_bytes(b'a( "\xef\xbf\xbd"). // \xe9\xe8 \xff\nb( 2). /* \xef\xbf\xbd\xc3*/\n')
        self.assertEqual(self.outcome("a.asl")[0], 0)
        self.assertEqual(path.read_bytes(),
                         b'a("\xef\xbf\xbd").  // \xe9\xe8 \xff\nb(2).    /* \xef\xbf\xbd\xc3*/\n')

    def test_a_file_that_would_not_be_written_back_the_same_is_left(self):
        path = self.folder / "a.asl"
        path.write_bytes(source := b'a( "\x87\x90").')  # Shift JIS has two codes for this sign.
        status, _, message = self.outcome("a.asl", "--encoding=shift_jis")
        self.assertEqual((status, path.read_bytes()), (2, source))
        self.assertIn("save the file as UTF-8", message)

    def test_permissions_and_links_stay(self):
        for link in (os.symlink, os.link):
            with self.subTest(link.__name__):
                target = self.write("target", UGLY + "\n" * 50)
                target.chmod(0o750)
                link(target, path := self.folder / "a.asl")
                self.assertEqual(self.outcome("a.asl"), (0, "formatted a.asl\n", ""))
                self.assertTrue(path.samefile(target))
                self.assertEqual((target.read_text("utf-8"), target.stat().st_mode & 0o777),
                                 (NEAT, 0o750))
                self.assertEqual(self.names(), ["a.asl", "target"])
                path.unlink()

    def test_a_read_only_file_is_left(self):
        path = self.write("a.asl", UGLY)
        path.chmod(0o444)
        self.assertEqual(self.outcome("a.asl"),
                         (1, "", "error: cannot write a.asl: it is read-only\n"))
        self.assertEqual(path.read_text("utf-8"), UGLY)

    def test_a_write_that_fails_loses_nothing(self):
        def allow_small_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(UGLY) + 4,) * 2)

        path = self.write("a.asl", UGLY)
        result = self.conatus("fmt", "a.asl", preexec_fn=allow_small_files)
        self.assertEqual((result.returncode, path.read_text("utf-8"), self.names()),
                         (1, UGLY, ["a.asl"]))
        os.link(path, self.folder / "other")
        result = self.conatus("fmt", "a.asl", preexec_fn=allow_small_files)
        self.assertEqual((result.returncode, path.read_text("utf-8"), self.names()),
                         (1, UGLY, ["a.asl", "other"]))
