"""Paths as Windows users write them, and files as their other programs treat them."""

import signal
import subprocess
from collections.abc import Callable
from pathlib import Path

from wine import INTERRUPTED, PYTHON, WindowsTest, windows_path, wine

HELLO = '!g. +!g <- .print("héllo 世界").'
TICKER = "!tick. +!tick <- .wait(50); !say; !tick. +!say <- .print({})."
# Opens a file as a spreadsheet does, until its input ends.
HOLDER = """import _winapi, sys
_winapi.CreateFile(sys.argv[1], _winapi.GENERIC_READ, 1, 0, _winapi.OPEN_EXISTING, 0, 0)
print("open", flush=True)
sys.stdin.read()
"""


class Paths(WindowsTest):
    def test_every_way_to_name_a_project(self) -> None:
        self.write("mój projekt/src/agt/a.asl", HELLO)
        self.write("mój projekt/世界.mas2j", 'MAS m { agents: a; aslSourcePath: "src\\agt"; }')
        whole = self.place + "\\mój projekt"
        for name in ("mój projekt", "mój projekt\\", ".\\mój projekt\\世界.mas2j", whole, whole[2:],
                     whole.replace("\\", "/"), whole.upper(),
                     "C:mój projekt"):
            with self.subTest(name):
                self.assertEqual(self.output("run", name), "[a] héllo 世界\n")
        self.assertEqual(self.output("run", whole, cwd="/"), "[a] héllo 世界\n")  # From drive Z:.

    def test_every_way_to_name_an_include(self) -> None:
        self.write("tools/new/règles.asl", HELLO)
        whole = self.place + "\\tools\\new\\règles.asl"
        for name in ("tools\\new\\règles.asl", "tools\\\\new\\\\règles.asl", whole,
                     "file:///" + whole.replace("\\", "/")):
            with self.subTest(name):
                self.write("a.asl", f'{{ include("{name}") }}')
                self.assertEqual(self.output("run", "a.asl"), "[a] héllo 世界\n")

    def test_a_file_from_notepad(self) -> None:
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "a.asl").write_bytes(HELLO.replace(". ", ".\r\n").encode(encoding))
            self.assertEqual(self.output("run", "a.asl"), "[a] héllo 世界\n")

    def test_an_error_names_the_file(self) -> None:
        self.write("ä b/a.asl", "+!g <- (.")
        for command in ("run", "check"):
            result = self.conatus(command, self.place + "\\ä b\\a.asl")
            self.assertEqual(result.returncode, 2)
            self.assertIn(f"C:/{self.folder.name}/ä b/a.asl:1:", result.stdout + result.stderr)

    def test_wildcards_are_expanded_for_files_alone(self) -> None:
        for name in ("b", "a", "[c]/c"):
            self.write(f"src/{name}.asl", "!g. +!g : conatus.parameter(x, X) <- .print(X).")
        self.write("m.mas2j", 'MAS m { parameters: x = ""; agents: a; aslSourcePath: "src"; }')
        self.assertEqual(self.output("run", "m.mas2j", "--set", "x=*"), "[a] *\n")
        for name in ("b", "a", "[c]/c"):
            self.write(f"src/{name}.asl", "!g. +!g <- .print(hi).")
        self.assertEqual(self.output("run", "src\\*.ASL", "s?c\\[c]\\*"),
                         "[a] hi\n[b] hi\n[c] hi\n")
        self.assertIn("none*.asl", self.conatus("run", "none*.asl").stderr)

    def test_a_new_project_is_checked_tested_and_run(self) -> None:
        self.output("new", self.place + "\\nouveau é\\shop")
        self.output("check", "--strict", "nouveau é\\shop")
        self.assertIn("passed", self.output("test", self.place + "\\nouveau é", "--junit=é.xml"))
        self.assertIn("<testcase", (self.folder / "é.xml").read_text("utf-8"))
        self.assertIn("[customer", self.output("run", "nouveau é\\shop", "--clock=virtual"))

    def test_a_long_path(self) -> None:
        folder = "\\".join(["dossier très long " * 4 + "x"] * 4)
        self.write(folder.replace("\\", "/") + "/a.asl", HELLO)
        self.write(folder.replace("\\", "/") + "/m.mas2j", "MAS m { agents: a; }")
        self.assertEqual(self.output("run", folder), "[a] héllo 世界\n")
        saved = f"{folder}\\{'é' * 70}a{'é' * 40}.jsonl"
        for _ in range(2):
            self.output("run", folder + "\\a.asl", "--trace", saved)
        self.assertIn("héllo", (self.folder / saved.replace("\\", "/")).read_text("utf-8"))

    def test_a_folder_as_powershell_completes_it(self) -> None:
        self.write("my project/m.mas2j", "MAS m { agents: a; }")
        self.write("my project/a.asl", "!g. +!g <- .wait(1e7); .print(late).")
        # What a program gets of  ".\my project\" --clock virtual.
        self.assertEqual(self.output("run", '.\\my project" --clock virtual'), "[a] late\n")
        self.assertEqual(self.output("run", "--clock=virtual", '.\\my project"'), "[a] late\n")
        self.assertIn("leave out the \\ at the end of .\\my project\\",
                      self.conatus("run", '.\\my project" --trace my', "trace.jsonl").stderr)

    def test_tests_on_another_drive(self) -> None:
        self.output("new", "shop")
        here = self.output("test", "shop")
        for folder in (self.place, self.place.lower()):
            there = self.output("test", folder + "\\shop", cwd="/")
            self.assertEqual(there.replace(folder.replace("\\", "/") + "/", ""), here)

    def test_a_sweep_keeps_its_tables_on_another_drive(self) -> None:
        self.write("a.asl", "!g. +!g <- conatus.record(one(x(1))); conatus.record(two(x(2))).")
        for seeds in ("1:2", "1:3"):
            self.output("sweep", "a.asl", "--seeds", seeds, "--out=r.csv",
                        "--tables", windows_path(self.folder / "t"))
        stamp = (self.folder / "r.csv.sweep").read_text("utf-8")
        for name in ("one", "two"):
            self.assertIn(f"/t/{name}.csv", stamp)
            self.assertEqual((self.folder / f"t/{name}.csv").read_text().count("\n"), 4)

    def test_a_file_is_one_file_in_any_letter_case(self) -> None:
        self.write("Src/Waiter.asl", '!g.+!g<-.print("é").\r\n')
        self.assertEqual(self.output("fmt", "--check", "src\\waiter.asl", "SRC\\WAITER.ASL",
                                     status=1).count("is not formatted"), 1)
        self.output("fmt", "src\\WAITER.ASL")
        [file] = (self.folder / "Src").iterdir()
        self.assertEqual(file.name, "Waiter.asl")
        self.assertEqual(file.read_bytes().count(b"\n"), file.read_bytes().count(b"\r\n"))
        self.output("fmt", "--check", "Src")

    def test_tables_whose_names_differ_only_in_case_are_refused(self) -> None:
        self.write("a.asl", "!g. +!g <- conatus.record(aB(x(1))); conatus.record(ab(x(2))).")
        result = self.conatus("run", "a.asl", "--tables=t")
        self.assertIn("cannot write t/ab.csv: this disk takes it for aB.csv", result.stderr)
        self.assertEqual(result.returncode, 1)


class Shares(WindowsTest):
    # Wine cannot start a program in such a folder, as PowerShell can. So this goes there first.
    INSIDE = """import ctypes, os, sys
os.chdir(sys.argv[1])
words = [word.encode() for word in sys.argv[2:]]
sys.exit(ctypes.CDLL(sys.argv[2]).conatus_main(len(words), (ctypes.c_char_p * len(words))(*words)))
"""

    def inside(self, *arguments: str) -> str:
        result = self.windows(PYTHON / "python.exe", "-c", self.INSIDE, self.share(),
                              windows_path(wine().program.with_suffix(".dll")), *arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def use(self, command: Callable[..., str], folder: str) -> None:
        shop = folder + "new\\shop"
        command("new", shop)
        self.assertTrue((self.folder / "new/shop/shop.mas2j").exists())
        command("check", "--strict", shop)
        command("fmt", "--check", shop)
        self.assertIn("passed", command("test", shop))
        whole = command("run", shop, "--clock=virtual", "--seed=1")
        self.assertIn("[customer", whole)
        before = command("run", shop, "--clock=virtual", "--seed=1", "--until=1ms",
                         "--save", folder + "s.snapshot", "--trace", folder + "t.jsonl")
        self.assertEqual(before + command("run", "--restore", folder + "s.snapshot"), whole)

    def test_a_sweep_reads_and_writes_on_a_server(self) -> None:
        folder = self.share() + "\\"
        self.write("a.asl", '{ include("lib/b") }')
        self.write("lib/b.asl", "!g. +!g <- conatus.record(one(x(1))); conatus.metric(m, 1).")
        self.output("sweep", folder + "a.asl", "--seeds=1:2", "--out", folder + "r.csv",
                    "--tables", folder + "out\\tables")
        for name in ("r.csv", "out/tables/one.csv"):
            self.assertEqual((self.folder / name).read_text().count("\n"), 3)
        self.assertFalse((wine().prefix / "drive_c/campus").exists())

    def test_every_command_takes_a_path_on_a_server(self) -> None:
        self.use(self.output, self.share() + "\\")

    def test_every_command_works_in_a_folder_on_a_server(self) -> None:
        self.use(self.inside, "")

    def test_an_include_may_name_its_own_server(self) -> None:
        self.write("b.asl", HELLO)
        for name in (self.share(), self.share().replace("\\", "/")):
            self.write("src/a.asl", f'{{ include("{name}/b.asl") }}')
            self.assertEqual(self.output("run", self.share() + "\\src\\a.asl"), "[a] héllo 世界\n")

    def test_a_file_may_name_no_other_server(self) -> None:
        share = self.share().replace("\\", "/")
        self.write("b.asl", HELLO)
        self.write("b.jcm", "mas b { agent b }")
        self.write("w.toml", "version = 2")
        for name, text in (("a.asl", f'{{ include("{share}/b.asl") }}'),
                           ("c.asl", f'{{ include("/??/UNC{share[1:]}/b.asl") }}'),
                           ("a.mas2j", f'MAS a {{ agents: b; aslSourcePath: "{share}"; }}'),
                           ("w.mas2j", f'MAS w {{ environment: world("{share}/w.toml") }}'),
                           ("a.jcm", f'mas a uses "{share}/b.jcm" {{ }}'),
                           ("c.jcm", f'mas c {{ agent b asl-path: "{share}" }}')):
            self.write(name, text)
            for command in ("check", "run"):
                with self.subTest(name, command=command):
                    result = self.conatus(command, name)
                    self.assertNotEqual(result.returncode, 0)
                    self.assertIn("is on another server", result.stdout + result.stderr)


class Files(WindowsTest):
    def hold(self, name: str) -> subprocess.Popen[str]:
        holder = self.start("-c", HOLDER, name, program=PYTHON / "python.exe")
        assert holder.stdout
        self.assertEqual(holder.stdout.readline(), "open\n")
        return holder

    def test_devices_are_written_and_not_replaced(self) -> None:
        self.write("a.asl", HELLO)
        for name in ("NUL", "/dev/null"):
            self.assertEqual(self.output("run", "a.asl", "--trace", name), "[a] héllo 世界\n")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.asl"])

    def test_no_spelling_of_a_source_is_an_output(self) -> None:
        source = self.write("a.asl", HELLO)
        for name in ("A.ASL", "a.asl.", "a.asl "):
            self.assertIn("is named like a source",
                          self.conatus("run", "a.asl", "--trace", name).stderr)
        self.assertEqual(source.read_text("utf-8"), HELLO)

    def test_fmt_keeps_a_file_with_its_hard_links(self) -> None:
        (self.folder / "b.asl").hardlink_to(self.write("a.asl", "!g.+!g<-.print(a)."))
        self.output("fmt", "a.asl")
        self.output("fmt", "--check", "b.asl")

    def test_a_file_that_a_spreadsheet_has_open_is_refused_at_once(self) -> None:
        self.write("a.asl", "!g. +!g <- conatus.metric(m, 1).")
        self.output("sweep", "a.asl", "--seeds=1:1", "--out=r.csv")
        old = (self.folder / "r.csv").read_bytes()
        self.hold("r.csv")
        result = self.conatus("sweep", "a.asl", "--seeds=1:2", "--out=r.csv")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, "cannot write r.csv: .*(Sharing violation|another process)")
        self.assertEqual((self.folder / "r.csv").read_bytes(), old)

    def test_one_that_is_opened_during_a_run_costs_no_line(self) -> None:
        self.write("a.asl", TICKER.format("tick"))
        self.write("t.jsonl", "old")
        run = self.start("run", "a.asl", "--trace=t.jsonl")
        self.wait_until(lambda: list(self.folder.glob("*.part")))
        assert run.stdout
        run.stdout.readline()
        self.hold("t.jsonl")
        run.send_signal(signal.SIGINT)
        self.assertIn("the old file stays, and the new lines are in", run.communicate()[1])
        self.assertEqual((self.folder / "t.jsonl").read_text(), "old")
        self.assertIn("tick", next(self.folder.glob("*.part")).read_text())

    def test_an_edit_reaches_a_watched_run(self) -> None:
        self.write("é/a.asl", TICKER.format("old"))
        run = self.start("run", self.place + "\\é\\a.asl", "--watch", "--until=100s")
        assert run.stdout
        self.assertEqual(run.stdout.readline(), "[a] old\n")
        self.write("é/a.asl", TICKER.format("new"))
        self.assertIn("[a] new\n", run.stdout)


class Sweeps(WindowsTest):
    GATED = """!g. +!g : conatus.parameter(x, X)
        <- while (X == 2 & .list_files(".", "gate", [])) { .wait(1) }; conatus.metric(m, X)."""
    COMMAND = ("sweep", "m.mas2j", "--vary=x=1,2,3", "--seeds=1:1", "--threads=1", "--out=r.csv")

    def start_sweep(self) -> tuple[subprocess.Popen[str], Path]:
        self.write("m.mas2j", "MAS m { parameters: x = 1; agents: a; }")
        self.write("a.asl", self.GATED)
        sweep, rows = self.start(*self.COMMAND), self.folder / "r.csv"
        self.wait_until(lambda: rows.exists() and rows.read_text().count("\n") == 2)
        return sweep, rows

    def test_ctrl_c_keeps_the_rows_and_the_same_command_does_the_rest(self) -> None:
        sweep, rows = self.start_sweep()
        self.assertIn("another sweep is writing", self.conatus(*self.COMMAND).stderr)
        sweep.send_signal(signal.SIGINT)
        self.assertIn("interrupted: r.csv has the finished runs", sweep.communicate()[1])
        self.assertEqual(sweep.returncode, INTERRUPTED)
        self.write("gate", "")
        self.assertIn("resuming: r.csv has 1 of the 3", self.conatus(*self.COMMAND).stderr)
        self.assertEqual(rows.read_text().count("\n"), 4)
        self.assertEqual(list(wine().prefix.glob("drive_c/users/*/**/Temp/conatus*")), [])

    def test_no_run_reads_a_source_that_was_edited_meanwhile(self) -> None:
        sweep, rows = self.start_sweep()
        self.write("a.asl", self.GATED.replace("(m, X)", "(m, 77)"))
        self.write("gate", "")
        self.assertIn("the project changed during the sweep", sweep.communicate()[1])
        self.assertEqual(sweep.returncode, 1)
        self.assertNotIn("77", rows.read_text())

    def test_no_run_outlives_a_sweep_that_is_killed_while_it_starts_one(self) -> None:
        def ours_running() -> list[str]:
            # The listing may break off if a process ends meanwhile. A whole one has wmic itself.
            listing = subprocess.run(["wine", "wmic", "process", "get", "name"], check=False,
                                     capture_output=True).stdout
            return [name for name in ("conatus.exe", "wmic.exe")
                    if name.encode("utf-16-le") in listing]

        self.write("a.asl", "!g. +!g <- conatus.metric(m, 1).")
        for attempt in range(15):
            rows = self.folder / f"{attempt}.csv"
            sweep = self.start("sweep", "a.asl", "--seeds=1:999", "--threads=4", "--out", rows.name)
            self.wait_until(lambda: rows.exists() and rows.read_text().count("\n") > 1)
            if attempt == 0:
                self.wait_until(lambda: "conatus.exe" in ours_running())
            sweep.kill()
        self.wait_until(lambda: ours_running() == ["wmic.exe"])

    def test_it_branches_a_snapshot(self) -> None:
        self.write("m.mas2j", "MAS m { parameters: x = 1; agents: a; }")
        self.write("a.asl", "!g. +!g <- .wait(9); conatus.parameter(x, X); conatus.metric(m, X).")
        self.output("run", "m.mas2j", "--clock=virtual", "--until=1ms", "--save=s.snapshot")
        self.output("sweep", "--restore=s.snapshot", "--vary=x=5,6", "--seeds=1:1", "--out=r.csv")
        self.assertEqual((self.folder / "r.csv").read_text().splitlines()[1:],
                         ["1,5,5,0", "1,6,6,0"])
