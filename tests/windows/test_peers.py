"""Environments in other processes, with a Python for Windows."""

import contextlib
import json
import os
import signal
import subprocess
from pathlib import Path

from wine import INTERRUPTED, WindowsTest, windows_path, wine

PEER = """import json, subprocess, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "stop":
        break
    if message["type"] == "start":
        print(json.dumps({"type": "ready", "protocol": 1}))
    if message["type"] == "act":
        if message["action"]["name"] == "breed":
            subprocess.Popen([sys.executable, "-c", "import time; print(flush=True); time.sleep(999)"],
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE).stdout.readline()
        text = json.dumps(message["action"]["arguments"] + sys.argv[1:], ensure_ascii=False)
        print(json.dumps({"type": "print", "text": text}, ensure_ascii=False))
        print(json.dumps({"type": "succeed", "id": message["id"]}))
    print(json.dumps({"type": "done"}), flush=True)
open("stopped", "w").close()
"""


class Peers(WindowsTest):
    def project(self, command: str, body: str = 'say("é世界")') -> None:
        self.write("p q/my peer.py", PEER)
        self.write("p q/go (1).bat", '@python "%~dp0my peer.py" %*\r\n')
        self.write("p q/a.asl", f"!g. +!g <- {body}.")
        self.write("p q/m.mas2j", f"MAS m {{ environment: process([{command}]) agents: a; }}")

    def heard(self, command: str) -> list[str]:
        self.project(command)
        words: list[str] = json.loads(self.output("run", "p q").removeprefix("[environment] "))
        return words

    def test_python_by_any_name_speaks_utf_8(self) -> None:
        for command in ('"python3", "my peer.py"', '"python.exe", "my peer.py"', '"./my peer.py"'):
            with self.subTest(command):
                self.assertEqual(self.heard(command), ["é世界"])

    def test_arguments_arrive_as_they_are(self) -> None:
        self.assertEqual(self.heard(r'"python3", "my peer.py", "", "a b\\", "%PATH% & é", "\"*"'),
                         ["é世界", "", "a b\\\\", "%PATH% & é", '"*'])

    def test_a_batch_file_takes_text_as_text(self) -> None:
        self.assertEqual(self.heard('"./go (1)", "a b", "x&mkdir y"'), ["é世界", "a b", "x&mkdir y"])
        self.project('"./go (1).bat", "%PATH%"')
        self.assertIn("a batch file cannot be given", self.conatus("run", "p q").stderr)

    def test_one_that_cannot_start_is_explained(self) -> None:
        self.write("p q/go.sh", "#!/bin/sh\n")
        for command, cause in (('"nowhere"', "cannot start nowhere: No such file"),
                               ('"./go.sh"', "name the program that runs it"),
                               ('"python3", "-c", "exit(3)"', "exited with status 3")):
            self.project(command)
            self.assertIn(cause, self.conatus("run", "p q").stderr)

    def test_the_example_runs_and_sweeps(self) -> None:
        example = wine().package / "examples/greenhouse"
        self.assertEqual(self.output("run", windows_path(example), "--clock=virtual"),
                         (example / "expected.out").read_text("utf-8"))
        self.output("sweep", windows_path(example), "--seeds=1:3", "--out=r.csv")
        self.assertEqual((self.folder / "r.csv").read_text().count("\n"), 4)

    def pythons(self) -> int:
        """Each process of Wine's is one of Linux's too."""
        count = 0
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                count += ((process / "cwd").readlink() == self.folder / "p q"
                          and b"python" in (process / "cmdline").read_bytes())
        return count

    def start_family(self) -> subprocess.Popen[str]:
        self.project('"python3", "my peer.py"', "breed; .wait(1e6)")
        run = self.start("run", "p q")
        assert run.stdout
        run.stdout.readline()
        self.assertEqual(self.pythons(), 2)
        return run

    def test_ctrl_c_tells_it_to_stop_and_ends_its_children(self) -> None:
        run = self.start_family()
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(100), INTERRUPTED)
        self.assertTrue((self.folder / "p q/stopped").exists())
        self.wait_until(lambda: self.pythons() == 0)

    def test_they_die_with_a_run_that_is_killed(self) -> None:
        self.start_family().kill()
        self.wait_until(lambda: self.pythons() == 0)


class Absent(WindowsTest):
    def test_java_python_and_mpi_are_refused_by_name(self) -> None:
        self.write("a.asl", "")
        self.write("p.py", "")
        depot = windows_path(wine().package / "examples/depot")
        for result, cause in (
            (self.conatus("run", depot), "conatus for Windows has no Java"),
            (self.conatus("run", "a.asl", "--plugin=p.py"), "for Windows has no Python plugins"),
            (self.conatus("run", "a.asl", env={**os.environ, "PMI_SIZE": "2"}), "has no MPI"),
        ):
            self.assertIn(cause, result.stderr)
            self.assertNotEqual(result.returncode, 0)
