"""Unpacks the zip for Windows, and runs its program under a Wine of the tests' own."""

import atexit
import contextlib
import functools
import os
import shlex
import signal
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from support import ROOT, CommandTest

PYTHON = ROOT / ".tools/windows-python"
# The low byte of STATUS_CONTROL_C_EXIT.
INTERRUPTED = 0x3A


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="wine"))
        atexit.register(self.stop)
        [archive] = (ROOT / "build/windows").glob("conatus-*.zip")
        with zipfile.ZipFile(archive) as file:
            file.extractall(self.home / "Zoë's 下载 (1)")
        [self.package] = (self.home / "Zoë's 下载 (1)").iterdir()
        self.program = self.package / "bin/conatus.exe"
        self.prefix = self.home / "prefix"
        self.prefix.mkdir()
        self.variables = {
            "WINEPREFIX": str(self.prefix), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d",
            "WINEPATH": windows_path(PYTHON)}
        os.environ.update(self.variables)
        # Both outlast a command, so they must not hold the pipes of a test.
        for command in (["wineserver", "--persistent"], ["wine", "wineboot", "--init"]):
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                           stdin=subprocess.DEVNULL, check=True)
        # For the tests that are written for the Linux program.
        self.launcher = self.home / "bin/conatus"
        self.launcher.parent.mkdir()
        self.launcher.write_text(f'#!/bin/sh\nexec wine {shlex.quote(str(self.program))} "$@"\n',
                                 encoding="utf-8")
        self.launcher.chmod(0o755)

    def stop(self) -> None:
        variables = {**os.environ, "WINEPREFIX": str(self.prefix)}
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=variables, check=False)
        # Some of Wine's own processes outlast its server.
        ours = f"WINEPREFIX={self.prefix}\0".encode()
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if ours in (process / "environ").read_bytes():
                    os.kill(int(process.name), signal.SIGKILL)
        subprocess.run(["rm", "-rf", self.home], check=False)


@functools.cache
def wine() -> Wine:
    return Wine()


class WindowsTest(CommandTest):
    """Works in a folder on drive C:, whose name has a space and letters of several scripts."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="Мой café 𝒜 ", dir=wine().prefix / "drive_c")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.place = f"C:\\{self.folder.name}"

    def share(self) -> str:
        """The folder's name as on a server. Wine maps that to this disk, and uses no network."""
        link = wine().prefix / "dosdevices/unc/campus/home$"
        if not link.exists():
            link.parent.mkdir(parents=True)
            link.symlink_to(wine().prefix / "drive_c")
        return f"\\\\campus\\home$\\{self.folder.name}"

    def windows(self, *command: Any, **options: Any) -> subprocess.CompletedProcess[str]:
        """The output keeps any carriage return."""
        result = subprocess.run(["wine", *command], capture_output=True, timeout=200, check=False,
                                **{"cwd": self.folder, "input": b"", **options})
        return subprocess.CompletedProcess(result.args, result.returncode, result.stdout.decode(),
                                           result.stderr.decode())

    def conatus(self, *arguments: Any, **options: Any) -> subprocess.CompletedProcess[str]:
        return self.windows(wine().program, *arguments, **options)

    def output(self, *arguments: Any, status: int = 0, **options: Any) -> str:
        result = self.conatus(*arguments, **options)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def start(self, *arguments: Any, program: Path | None = None) -> subprocess.Popen[str]:
        process = subprocess.Popen(["wine", program or wine().program, *arguments], cwd=self.folder,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, encoding="utf-8")
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + 100
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
