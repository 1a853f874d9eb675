"""A folder in which the manual's commands are typed."""

import http.client
import os
import re
import signal
import subprocess
import threading

from support import BUILD, ROOT

# Stands for an installation, which test_package.py tests.
PACKAGE = f"""Name: conatus
Description: The build under test
Version: 0
Cflags: -I"{ROOT}/runtime/include" -I"{ROOT}/stdlib/include" -I"{ROOT}/embed/include"
Libs: -L"{BUILD}/lib" -lconatus
"""
ADDRESS = re.compile(r"Open http://127\.0\.0\.1:(\d+)(\S*)")


class Shell:
    def __init__(self, home):
        self.folder = home / "work"
        self.folder.mkdir(parents=True)
        (self.folder / "build").symlink_to(BUILD)
        (self.folder / "examples").symlink_to(ROOT / "examples")
        (home / "conatus.pc").write_text(PACKAGE, encoding="utf-8")
        self.variables = os.environ | {
            "HOME": str(home), "PATH": f"{BUILD / 'bin'}:{BUILD / 'python'}:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": str(home), "LD_LIBRARY_PATH": str(BUILD / "lib"),
            "PYTHONDONTWRITEBYTECODE": "1"}

    def run(self, command, typed=""):
        """Gives the status, and stdout and stderr together. A viewer is opened, and then ended."""
        output, was_interrupted = "", False
        with subprocess.Popen(["bash", "-o", "pipefail", "-c", command], cwd=self.folder,
                              env=self.variables, encoding="utf-8", start_new_session=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as process:
            watchdog = threading.Timer(1000, os.killpg, (process.pid, signal.SIGKILL))
            watchdog.start()
            try:
                process.stdin.write(typed)
                process.stdin.close()
                for line in process.stdout:
                    output += line
                    if address := ADDRESS.match(line):
                        try:
                            open_viewer(int(address[1]), address[2])
                        finally:
                            os.killpg(process.pid, signal.SIGINT)
                        was_interrupted = True
                status = process.wait()
            finally:
                watchdog.cancel()
        return 0 if was_interrupted and status == -signal.SIGINT else status, output


def open_viewer(port, route):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=200)
    try:
        connection.request("GET", route)
        response = connection.getresponse()
        if response.status != 200 or b"<html" not in response.read():
            raise AssertionError(f"the viewer gave no page, but status {response.status}")
    finally:
        connection.close()
