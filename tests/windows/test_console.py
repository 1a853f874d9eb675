"""The console, which Wine shows on a terminal of ours."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
from pathlib import Path

from wine import INTERRUPTED, PYTHON, WindowsTest, windows_path, wine

WAITER = '!g. +!g <- conatus.metric(m, 1); .print("héllo 世界"); .wait(1e6).'
# Runs a command and presses Ctrl-C. It reports the code page, whether colours are on, and the screen.
CONSOLE = """import _winapi, ctypes, msvcrt, signal, subprocess, sys, time
kernel = ctypes.windll.kernel32
report = open("report", "w", encoding="utf-8")
handle = _winapi.CreateFile("CONOUT$", _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, 3, 0,
                            _winapi.OPEN_EXISTING, 0, 0)
screen = msvcrt.open_osfhandle(handle, 0)

def state():
    mode = ctypes.c_ulong()
    kernel.GetConsoleMode(handle, ctypes.byref(mode))
    return kernel.GetConsoleOutputCP(), bool(mode.value & 4)

def text():
    cells = ctypes.create_unicode_buffer(2000)
    kernel.ReadConsoleOutputCharacterW(handle, cells, 1999, 0, ctypes.byref(ctypes.c_ulong()))
    return cells.value

signal.signal(signal.SIGINT, lambda *_: None)
print(state(), file=report)
run = subprocess.Popen(sys.argv[1:], stdout=screen, stderr=screen)
while "llo" not in text():
    time.sleep(0.05)
print(state(), file=report)
kernel.GenerateConsoleCtrlEvent(0, 0)
print(hex(run.wait()), file=report)
print(state(), file=report)
print(ascii(" ".join(text().split())), file=report)
report.close()
print("reported")
"""


class Console(WindowsTest):
    def open_terminal(self, *arguments: str, program: Path | None = None) -> None:
        self.terminal, inner = os.openpty()
        self.addCleanup(os.close, self.terminal)
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", 40, 200, 0, 0))
        self.process = subprocess.Popen(
            ["wine", program or wine().program, *arguments], cwd=self.folder, stdin=inner,
            stdout=inner, stderr=inner, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        os.close(inner)
        self.unread = b""

    def press(self, keys: str, *expected: str) -> None:
        """Types the keys, and reads up to each of the texts in turn."""
        os.write(self.terminal, keys.encode())
        for text in expected:
            # Wine may move the cursor for a space.
            pattern = rb"(?: |\x1b\[\d*C)+".join(re.escape(word.encode()) for word in text.split())
            while not (found := re.search(pattern, self.unread)):
                self.assertTrue(select.select([self.terminal], [], [], 60)[0], (text, self.unread))
                more = os.read(self.terminal, 65536)
                self.unread = re.sub(rb"\x1b\[(\?25[hl]|K)", b"", self.unread + more)
            self.unread = self.unread[found.end():]

    def test_colours_and_utf_8_last_until_ctrl_c(self) -> None:
        self.write("a.asl", WAITER)
        self.write("console.py", CONSOLE)
        self.open_terminal("console.py", windows_path(wine().program), "run", "a.asl",
                           program=PYTHON / "python.exe")
        self.press("", "reported")
        *states, screen = (self.folder / "report").read_text().splitlines()
        self.assertEqual(states, ["(437, False)", "(65001, True)", "0xc000013a", "(437, False)"])
        # Wine keeps the codes that Windows would obey.
        self.assertRegex(screen, r"\\x1b\[3\dm\[a\]\\x1b\[0m h\\xe9llo \\u4e16.*metric m = 1")

    def test_a_pipe_gets_no_colours_and_ctrl_c_ends_in_good_order(self) -> None:
        self.write("a.asl", WAITER)
        run = self.start("run", "a.asl", "--save=s.snapshot")
        assert run.stdout
        self.assertEqual(run.stdout.readline(), "[a] héllo 世界\n")
        run.send_signal(signal.SIGINT)
        self.assertEqual(run.wait(100), INTERRUPTED)
        self.assertIn("metric m = 1",
                      self.conatus("run", "--restore=s.snapshot", "--clock=virtual").stderr)

    def test_a_closed_pipe_ends_the_run(self) -> None:
        self.write("a.asl", "!g. +!g <- .print(more); !g.")
        run = self.start("run", "a.asl")
        assert run.stdout
        run.stdout.readline()
        run.stdout.close()
        self.assertEqual(run.wait(100), 141)

    def test_the_prompt_edits_completes_and_takes_ctrl_c(self) -> None:
        self.write("a.asl", 'likes(ann, "café").')
        self.open_terminal("repl", "a.asl")
        self.press("", "a>")
        self.press("lik\t", "likes")
        self.press('(Who, "café")\r', "Who = ann", "Enter to stop")
        self.press(";", "no more answers", "a>")
        self.press("+!half <-\r", "|")
        self.press("\x03", "a>")
        self.press(".print(6 * 7); while (true) { -+busy }\r", "42")
        self.press("\x03", "interrupted", "a>")
        self.press(":quit\r")
        self.assertEqual(self.process.wait(60), 0)

    def test_the_prompt_reads_a_pipe_with_windows_line_ends(self) -> None:
        self.write("a.asl", "")
        typed = "+!g <-\r\n .print(é).\r\n!g\r\n:agents\r\nX = 1 + 1\r\n".encode()
        self.assertEqual(self.output("repl", "a.asl", input=typed),
                         self.output("repl", "a.asl", input=typed.replace(b"\r", b"")))
        self.assertIn("[a] é\n", self.output("repl", "a.asl", input=typed))
