"""Talks to a viewer that the test itself has started."""

import http.client
import json
import signal
import subprocess
import tempfile
from urllib.parse import urlsplit

from support import CONATUS


class Viewer:
    def __init__(self, test, *arguments):
        self.output = tempfile.TemporaryFile()
        self.process = subprocess.Popen([CONATUS, *arguments], cwd=test.folder, encoding="utf-8",
                                        stdout=self.output, stderr=subprocess.PIPE)
        self.test = test
        test.addCleanup(self.output.close)
        test.addCleanup(self.process.__exit__, None, None, None)
        test.addCleanup(self.process.kill)
        self.errors = ""
        for line in self.process.stderr:
            if line.startswith("Open "):
                self.address = urlsplit(line.split()[1])
                return
            self.errors += line
        raise AssertionError(self.errors)

    def send(self, route, body=None, query=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port, timeout=200)
        self.test.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST",
                           f"/{route}?{self.address.query if query is None else query}", body,
                           {"Content-Type": "application/json", **headers})
        return connection

    def request(self, *arguments, **named):
        response = self.send(*arguments, **named).getresponse()
        self.test.addCleanup(response.close)
        return response

    def ask(self, command, **fields):
        """The answer, or the text of the refusal."""
        response = self.request("command", json.dumps({"command": command, **fields}))
        return json.load(response) if response.status == 200 else response.read().decode()

    def records(self):
        with self.request("events") as response:
            for line in response:
                if line.startswith(b"data: "):
                    yield from json.loads(line[6:])

    def wait_for_end(self):
        for line in self.process.stderr:
            if "the run has ended" in line:
                return
            self.errors += line
        raise AssertionError(self.errors)

    def finish(self):
        """Presses Ctrl-C, and gives the stdout and stderr that a run without a viewer would."""
        self.process.send_signal(signal.SIGINT)
        errors = self.errors + self.process.stderr.read()
        self.test.assertEqual(self.process.wait(), -signal.SIGINT, errors)
        self.output.seek(0)
        return self.output.read().decode(), errors


def first(records, **wanted):
    return next(each for each in records if all(
        value(each.get(key)) if callable(value) else each.get(key) == value
        for key, value in wanted.items()))
