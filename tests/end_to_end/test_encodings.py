"""Every kind of file, in every command: UTF-8, a byte order mark, or an encoding by name."""

from support import CommandTest

FILES = {
    "m.mas2j": """MAS m { // NOTE
        parameters: word = "WORD"; environment: world("w.toml") agents: a; }""",
    "a.asl": """{include("lib.asl")} /* NOTE */ !g. @[test] +!passes.
        +!g : conatus.parameter(word, P) & word(I) & world.property(box, word, W)
           <- knn.load("t.csv", [linear(x)], word, T); knn.vote(T, [1], 1, C);
              .print("WORD", P, I, W, C); conatus.metric(letters, .length(I)).""",
    "lib.asl": '// NOTE\nword("WORD"). // NOTE',
    "w.toml": """version = 1 # NOTE
        [[objects]]
        class = "place"
        name = "box"
        at = [0, 0]
        properties.word = "WORD" # NOTE""",
    "t.csv": "# NOTE\nx,word\n1,WORD\n",
}
HELLO = "Привет"


class Encodings(CommandTest):
    def save(self, encoding, word=HELLO, names=tuple(FILES), mark=""):
        for name in names:
            text = mark + FILES[name].replace("WORD", word).replace("NOTE", HELLO)
            (self.folder / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))

    def assert_says(self, word, *flags):
        result = self.conatus("run", ".", "--clock=virtual", *flags)
        self.assertEqual((result.stdout, result.stderr, result.returncode),
                         (f"[a] {word * 5}\n", f"metric letters = {len(word)}\n", 0))

    def test_a_byte_order_mark_needs_no_flag_and_overrides_one(self):
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            with self.subTest(encoding):
                self.save(encoding, "я😀", mark="\ufeff")
                self.assert_says("я😀")
                self.assert_says("я😀", "--encoding=windows-1251")

    def test_other_bytes_do_no_harm_in_a_comment(self):
        for encoding in ("cp1251", "shift_jis", "koi8-r"):
            self.save(encoding, "plain")
            self.assert_says("plain")

    def test_the_flag_does_not_change_a_file_that_loads_without_it(self):
        for word in (HELLO, "я\x1b"):
            for name, text in FILES.items():
                own = HELLO if name == "w.toml" else word  # TOML refuses an escape.
                (self.folder / name).write_bytes(
                    text.replace("WORD", own).encode().replace(b"NOTE", b"caf\xe9"))
            plain = self.conatus("run", ".", "--clock=virtual")
            self.assertIn(word * 3 + HELLO + word, plain.stdout)
            for name in ("windows-1251", "shift_jis", "utf-16le"):
                named = self.conatus("run", ".", "--clock=virtual", "--encoding", name)
                self.assertEqual((named.stdout, named.returncode), (plain.stdout, 0))

    def test_anywhere_else_they_are_refused_with_the_place_and_the_remedy(self):
        for name, place in [("m.mas2j", "2:29"), ("a.asl", "4:23"), ("lib.asl", "2:7"),
                            ("w.toml", "6:28"), ("t.csv", "3:3")]:
            with self.subTest(name):
                self.save("utf-8")
                self.save("cp1251", names=[name])
                result = self.conatus("run", ".", "--clock=virtual", "--strict")
                # A table is read by a goal, which fails.
                self.assertEqual((result.stdout, result.returncode),
                                 ("", 1 if name == "t.csv" else 2))
                self.assertIn(f"{name}:{place}: ", result.stderr)
                self.assertIn("--encoding NAME", result.stderr)
                self.assert_says(HELLO, "--encoding", "windows-1251")

    def test_what_only_looks_like_a_comment_is_none(self):
        for name, text in [("lib.asl", 'word("// Привет").'), ("lib.asl", "word('\n// Привет')."),
                           ("w.toml", 'x = """\n# Привет"""'), ("t.csv", "word,x\n#Привет,1")]:
            with self.subTest(text):
                self.save("utf-8")
                (self.folder / name).write_bytes(text.encode("cp1251"))
                result = self.conatus("run", ".", "--clock=virtual")
                self.assertEqual(result.stdout, "")
                self.assertIn("--encoding NAME", result.stderr)

    def test_any_encoding_loads_by_name(self):
        for encoding, name, word in [("shift_jis", "shift_jis", "表示"), ("gbk", "GBK", "你好"),
                                     ("utf-16-le", "utf-16le", "я"),
                                     ("iso2022_jp", "iso-2022-jp", "表示")]:
            with self.subTest(name):
                self.save(encoding, word)
                self.assertEqual(self.conatus("run", ".").returncode, 2)
                self.assert_says(word, "--encoding", name)

    def test_a_file_that_is_cut_short_is_refused(self):
        (self.folder / "a.asl").write_bytes("b(1). c".encode("utf-16")[:-1])
        self.assertIn("a.asl:1:7: error: these bytes are not UTF-16LE",
                      self.conatus("run", "a.asl").stderr)

    def test_a_sweep_does_not_resume_in_another_encoding(self):
        self.save("utf-8")
        self.save("cp1251", names=["t.csv"])
        sweep = ("sweep", ".", "--seeds=1:2", "--out=r.csv")
        self.assertEqual(self.conatus(*sweep, "--encoding=cp1251").returncode, 0)
        result = self.conatus(*sweep, "--encoding=koi8-r", "--resume")
        self.assertEqual(result.returncode, 2)
        self.assertIn("--encoding", result.stderr)

    def test_every_command_takes_the_flag(self):
        self.save("cp1251")
        for command in (["check"], ["check", "--syntax-only", "a.asl", "m.mas2j"], ["test"],
                        ["repl", "."], ["sweep", ".", "--seeds=1:2", "--out=r.csv"]):
            with self.subTest(command):
                refused = self.conatus(*command, input="")
                self.assertEqual(refused.returncode, 2)
                self.assertIn("--encoding NAME", refused.stdout + refused.stderr)
                named = self.conatus(*command, "--encoding=cp1251", input="")
                self.assertEqual(named.returncode, 0, named.stdout + named.stderr)
        for command in ("run", "view", "lsp"):
            result = self.conatus(command, "--encoding=klingon", input="")
            self.assertEqual(result.returncode, 2)
            self.assertIn('no encoding named "klingon"', result.stderr)
