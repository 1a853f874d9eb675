"""Paths as Windows users write them, and files as their other programs treat them."""

import signal
import subprocess
from pathlib import Path

from wine import INTERRUPTED, PYTHON, WindowsTest, wine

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
        self.assertEqual(self.output("run", "src\\*.ASL", "s?c\\[c]\\*"), "[a] hi\n[b] hi\n[c] hi\n")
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
        saved = f"{folder}\\{'é' * 70}a{'é' * 40}.jsonl"
        for _ in range(2):
            self.output("run", folder + "\\a.asl", "--trace", saved)
        self.assertIn("héllo", (self.folder / saved.replace("\\", "/")).read_text("utf-8"))

    def test_a_share_without_a_drive_letter_is_refused(self) -> None:
        result = self.conatus("run", "\\\\localhost\\share\\a.asl")
        self.assertIn("has no drive letter", result.stderr)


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

    def test_it_branches_a_snapshot(self) -> None:
        self.write("m.mas2j", "MAS m { parameters: x = 1; agents: a; }")
        self.write("a.asl", "!g. +!g <- .wait(9); conatus.parameter(x, X); conatus.metric(m, X).")
        self.output("run", "m.mas2j", "--clock=virtual", "--until=1ms", "--save=s.snapshot")
        self.output("sweep", "--restore=s.snapshot", "--vary=x=5,6", "--seeds=1:1", "--out=r.csv")
        self.assertEqual((self.folder / "r.csv").read_text().splitlines()[1:],
                         ["1,5,5,0", "1,6,6,0"])
