"""The language server, the debugger and the viewer."""

import json
import signal
import subprocess
from pathlib import Path
from typing import Any
from unittest import mock
from urllib.parse import quote, unquote

from viewing import Viewer, first
from wine import INTERRUPTED, WindowsTest, wine


class ServerTest(WindowsTest):
    def serve(self, command: str) -> None:
        self.server = subprocess.Popen(["wine", wine().program, command], stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE)
        self.addCleanup(self.server.__exit__, None, None, None)
        self.addCleanup(self.server.kill)

    def send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        header = self.server.stdout.readline() + self.server.stdout.readline()
        self.assertRegex(header, rb"^Content-Length: \d+\r\n\r\n$")
        return json.loads(self.server.stdout.read(int(header.split()[1])))


class LanguageServer(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.serve("lsp")
        self.ask("initialize", capabilities={})

    def ask(self, method: str, **parameters: Any) -> Any:
        self.send(id=1, method=method, params=parameters)
        return first(iter(self.receive, None), id=1)["result"]

    def open(self, uri: str, text: str) -> Any:
        self.send(method="textDocument/didOpen",
                  params={"textDocument": {"uri": uri, "version": 1, "text": text}})
        return first(iter(self.receive, None),
                     params=lambda each: each["uri"] == uri)["params"]["diagnostics"]

    def definition(self, uri: str, line: int) -> str:
        places = self.ask("textDocument/definition", textDocument={"uri": uri},
                          position={"line": line, "character": 3})
        [found] = {unquote(place["uri"]) for place in places}
        return found

    def test_the_uris_of_vs_code_and_of_neovim(self) -> None:
        self.write("lib/règles.asl", "+!café.")
        self.share()
        for root, stored, name in (("/c%3A", "/C:", "a"), ("/C:", "/C:", "b"),
                                   ("campus/home%24", "campus/home$", "c")):
            folder = f"file://{root}/{quote(self.folder.name)}"
            self.write(f"{name}.asl", "")
            [found] = self.open(f"{folder}/{name}.asl",
                                '{ include("lib\\règles.asl") }\r\n!café.\r\n!cafe.\r\n')
            self.assertEqual(found["range"]["start"]["line"], 2)
            self.assertEqual(self.definition(f"{folder}/{name}.asl", 1),
                             f"file://{stored}/{self.folder.name}/lib/règles.asl")
        self.ask("shutdown")
        self.send(method="exit")
        self.assertEqual(self.server.wait(60), 0)

    def test_an_unsaved_file_counts_however_an_include_spells_it(self) -> None:
        folder = f"file:///c%3A/{quote(self.folder.name)}"
        self.write("Rules.asl", "")
        self.write("a.asl", "")
        self.open(f"{folder}/Rules.asl", "+!unsaved.")
        self.open(f"{folder}/a.asl", '{ include("rules.asl") }\n!unsaved.')
        self.assertEqual(self.definition(f"{folder}/a.asl", 1), unquote(folder) + "/Rules.asl")

    def test_a_built_in_library_opens_from_the_users_cache(self) -> None:
        self.open("untitled:1", '{ include("conatus/testing.asl") }\n!assert_true(true).')
        found = self.definition("untitled:1", 1)
        self.assertRegex(found, "^file:///C:/users/.*/AppData/Local/conatus/.*asl$")
        self.assertIn("+!assert_true", (wine().prefix / "drive_c" / found[11:]).read_text("utf-8"))


class Debugger(ServerTest):
    def ask(self, command: str, **arguments: Any) -> Any:
        self.send(type="request", seq=1, command=command, arguments=arguments)
        response = first(iter(self.receive, None), type="response")
        self.assertTrue(response["success"], response)
        return response.get("body")

    def debug(self, folder: str, source: str) -> None:
        self.write("m.mas2j", "MAS m { agents: waiter; }")
        self.write("Waiter.asl", '!g.\r\n+!g <-\r\n conatus.metric(m, 1);\r\n .print("é").\r\n')
        self.serve("dap")
        self.ask("initialize", adapterID="conatus")
        self.ask("launch", program=folder + "\\m.mas2j", cwd=folder)
        placed = self.ask("setBreakpoints", source={"path": source}, breakpoints=[{"line": 4}])
        self.assertTrue(placed["breakpoints"][0]["verified"], placed)
        self.ask("configurationDone")
        thread = first(iter(self.receive, None), event="stopped")["body"]["threadId"]
        frame = self.ask("stackTrace", threadId=thread)["stackFrames"][0]
        self.assertEqual((frame["source"]["path"], frame["line"]), (source, 4))
        self.ask("continue", threadId=thread)
        for text in ("[waiter] é\n", "metric m = 1\n"):
            first(iter(self.receive, None), event="output",
                  body=lambda each: each["output"] == text)

    def test_a_breakpoint_holds_in_any_letter_case_and_no_file_is_left(self) -> None:
        def temporary_files() -> set[Path]:
            return set(wine().prefix.glob("drive_c/users/*/**/Temp/conatus*"))

        before = temporary_files()
        self.debug(self.place, "c" + self.place[1:] + "\\Waiter.asl")
        self.ask("disconnect")
        self.assertEqual(self.server.wait(60), 0)
        self.wait_until(lambda: temporary_files() <= before)

    def test_a_project_on_a_server(self) -> None:
        self.debug(self.share(), self.share() + "\\Waiter.asl")


class Viewing(WindowsTest):
    def view(self, *arguments: str) -> Viewer:
        with mock.patch("viewing.CONATUS", wine().launcher):
            return Viewer(self, *arguments)

    def test_a_live_run_is_shown_and_obeys(self) -> None:
        self.write("a.asl", '!g. +!g <- .wait(1000); +said("é"); .print("é").')
        viewer = self.view("run", "a.asl", "--view", "--paused", "--clock=virtual",
                           "--trace=é.jsonl")
        self.assertIn(b"</html>", viewer.request("").read())
        self.assertEqual(viewer.request("", query="").status, 403)
        taken = self.conatus("run", "a.asl", "--view", f"--port={viewer.address.port}")
        self.assertIn("is the port in use?", taken.stderr)
        self.assertEqual(first(viewer.records(), kind="status")["state"], "paused")
        viewer.ask("play")
        self.assertEqual(first(viewer.records(), kind="print")["text"], "é")
        viewer.process.send_signal(signal.SIGINT)
        self.assertEqual(viewer.process.wait(60), INTERRUPTED)
        replay = self.view("view", self.place + "\\é.jsonl")
        self.assertIn("é.jsonl", replay.request("").read().decode())
        replay.process.send_signal(signal.SIGINT)
        self.assertEqual(replay.process.wait(60), INTERRUPTED)
