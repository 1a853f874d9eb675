import json
import os
import socket
import subprocess
import sys
import textwrap
import time

from support import CONATUS, CommandTest

PEER = """
import json, os, sys, time
def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)
for line in sys.stdin:
    message = json.loads(line)
    kind = message["type"]
    if kind == "stop":
        AT_STOP
        break
    if kind == "start":
        send("ready", protocol=VERSION)
BODY
    send("done")
"""
MODES = ("", ", free_running")


class Protocol(CommandTest):
    def project(self, environment, source):
        self.write("m.mas2j", f"MAS m {{ environment: {environment} agents: a; }}")
        self.write("a.asl", source)

    def run_peer(self, body, source, options="", version=1, timeout=60000, at_stop="pass"):
        body = textwrap.indent(textwrap.dedent(body), "    ")
        self.write("peer.py", PEER.replace("BODY", body).replace("VERSION", str(version))
                   .replace("AT_STOP", at_stop))
        self.project(f'process(["{sys.executable}", "peer.py"], [timeout({timeout}){options}])',
                     source)
        return self.conatus("run", ".", "--clock=real" if options else "--clock=virtual")

    def test_the_peer_is_told_the_parameters(self):
        self.run_peer('if kind == "start": send("print", text=json.dumps(message["parameters"]))',
                      "")
        project = (self.folder / "m.mas2j").read_text("utf-8")
        self.write("m.mas2j", project[:-1] + 'parameters: n = 1; on = true; a = b; t = "x"; }')
        printed = self.conatus("run", ".", "--set=n=2.5").stdout.split(" ", 1)[1]
        self.assertEqual(json.loads(printed),
                         {"n": 2.5, "on": True, "a": {"name": "b", "arguments": []}, "t": "x"})

    def test_terms_cross_unchanged(self):
        echo = """
            if kind == "act":
                send("succeed", id=message["id"],
                     result={"name": "echo", "arguments": [message["action"]["arguments"][0]] * 2})
        """
        terms = ["0.1", "-3", "1e300", "1/0", "9007199254740993", r'"q\"\n\\ é"', "café", "[]",
                 "'Two words'", "f(X, X, Y)", "[1, [a] | T]", "g(n::~p(1)[k, source(b)])",
                 "{+!g(X) : a & X > 1 <- b; !c}", "(a | b)"]
        source = "!g. +!g <- " + "".join(
            f"I{n} = {term}; echo(I{n}, O{n}); I{n} == O{n}; " for n, term in enumerate(terms))
        for options in MODES:
            result = self.run_peer(echo, source + ".print(same); .stopMAS.", options)
            self.assertEqual((result.stdout, result.stderr), ("[a] same\n", ""))

    def test_lock_step_keeps_to_the_virtual_clock(self):
        result = self.run_peer("""
            if kind != "start":
                send("print", text=f"{message['time']} {kind}")
            if kind == "act":
                time.sleep(0.05)
                send("add_percept", agent="a", percept={"source": "busy(1)"})
                send("succeed", id=message["id"], after=1000)
                send("metric", name="acts", value=message["id"])
        """, "!g. +!g <- work; ?busy(1); work ||| .wait(5); .kill_agent(a).")
        lines = [line.split(" ", 1)[1] for line in result.stdout.splitlines()]
        self.assertEqual([line for line in lines if "settled" not in line],
                         ["0 joined", "0 act", "1000 act", "1005 cancel", "1005 left"])
        self.assertIn("0 settled", lines)
        self.assertEqual((result.returncode, result.stderr), (0, "metric acts = 2\n"))

    def test_a_free_running_peer_speaks_when_it_likes(self):
        result = self.run_peer("""
            if kind == "joined":
                send("done")
                time.sleep(0.1)
                send("add_percept", percept={"name": "bell"})
            if kind == "act":
                send("stop", status=5)
        """, "+bell <- .print(heard); answer.", ", free_running")
        self.assertEqual((result.stdout, result.returncode), ("[a] heard\n", 5))

    def test_a_peer_may_still_write_when_the_run_is_over(self):
        result = self.run_peer("""
            if kind == "act":
                send("stop")
                time.sleep(0.1)
        """, "!g. +!g <- go.", ", free_running")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_peer_may_take_its_time_to_save_at_stop(self):
        for options in MODES:
            result = self.run_peer("", "!g. +!g <- .stopMAS.", options,
                                   at_stop="time.sleep(2.5); open('saved', 'w').close()")
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            (self.folder / "saved").unlink()

    def test_a_peer_that_fails_at_stop_fails_the_run(self):
        for at_stop, reason in [("sys.exit(3)", "exited with status 3 at the end of the run"),
                                ("os.kill(os.getpid(), 9)", "killed by signal 9"),
                                ("time.sleep(999)", "had not ended 3000 ms after stop")]:
            for options in MODES:
                with self.subTest(at_stop + options):
                    result = self.run_peer("", "!g. +!g <- .stopMAS.", options, timeout=3000,
                                           at_stop=at_stop)
                    self.assertEqual(result.returncode, 1)
                    self.assertIn(reason, result.stderr)

    def test_it_fails_a_sweep_a_test_and_a_prompt_too(self):
        self.run_peer("", "@[test] +!passes.", at_stop="sys.exit(3)")
        for command in (["sweep", ".", "--seeds=1:1", "--out=r.csv"], ["test"], ["repl", "."]):
            with self.subTest(command[0]):
                result = self.conatus(*command, input="")
                self.assertEqual(result.returncode, 1)
                self.assertIn("exited with status 3", result.stdout + result.stderr)

    def test_a_broken_peer_is_an_error_in_either_mode(self):
        for fault, reason in [
            ("os._exit(3)", "exited with status 3"),
            ("os.kill(os.getpid(), 9)", "killed by signal 9"),
            ("print('oops', flush=True)", '"oops": parse error'),
            ("print('[' * 99999, flush=True)", "nested too deeply"),
            ("print('x' * (17 << 20), flush=True)", "longer than 16 MiB"),
            ("print('7', flush=True)", "needs a type"),
            ("send('dance')", "no message of that type"),
            ("send('succeed', id=99)", "no action with that id"),
            ("send('add_percept')", "key 'percept' not found"),
            ("send('add_percept', percept=3)", "expected a literal"),
            ("send('add_percept', percept={'source': '\"admin\"'})", "but got the string"),
            ("send('trace', event=2**63 + 0x1235)", "9223372036854780469 would be rounded"),
            ("send('trace', event=[-2**53 - 1])", "-9007199254740993 would be rounded"),
            ("send('trace', event=2**70 + 1)", "would be rounded"),
            ("send('add_percept', percept=f'id({2**53 + 1})')", "would be rounded"),
        ]:
            for options in MODES:
                with self.subTest(fault + options):
                    result = self.run_peer(f"if kind == 'act': {fault}", "!g. +!g <- go.", options)
                    self.assertEqual(result.returncode, 1)
                    self.assertIn("error: the environment failed: ", result.stderr)
                    self.assertIn(reason, result.stderr)

    def test_a_stalled_peer_is_an_error_and_is_ended(self):
        for options, reason in zip(MODES, ("not done with", "did not answer a ping")):
            result = self.run_peer("if kind == 'act': time.sleep(999)", "!g. +!g <- go.", options,
                                   timeout=3000)
            self.assertEqual(result.returncode, 1)
            self.assertIn(reason, result.stderr)

    def test_a_peer_that_cannot_start_is_refused(self):
        self.assertIn("speaks protocol 1", self.run_peer("", "", version=2).stderr)
        self.project('process(["./nothing"])', "")
        result = self.conatus("run", ".")
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot start ./nothing", result.stderr)

    def test_a_relative_entry_of_the_path_is_from_where_the_command_was_given(self):
        self.write("bin/world", "#!/bin/sh\nexit 3\n")
        (self.folder / "bin/world").chmod(0o755)
        self.write("p/m.mas2j", 'MAS m { environment: process(["world"]) agents: a; }')
        self.write("p/a.asl", "")
        result = self.conatus("run", "p", env={**os.environ, "PATH": "bin"})
        self.assertIn("exited with status 3", result.stderr)

    def serve(self, connection):
        with connection, connection.makefile("rw") as stream:
            for message in map(json.loads, stream):
                if message["type"] == "stop":
                    return
                if message["type"] == "start":
                    print('{"type": "ready", "protocol": 1}', file=stream)
                if message["type"] == "act":
                    print(json.dumps({"type": "succeed", "id": message["id"]}), file=stream)
                print('{"type": "done"}\r', file=stream, flush=True)

    def start(self, environment):
        self.project(environment, "!g. +!g <- go; .print(went).")
        return subprocess.Popen([CONATUS, "run", self.folder], stdout=subprocess.PIPE, text=True)

    def test_connects_over_tcp(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(60)
            with self.start(f"connect({server.getsockname()[1]})") as process:
                self.serve(server.accept()[0])
                self.assertEqual(process.communicate(timeout=60)[0], "[a] went\n")

    def test_listens_over_tcp(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            self.project(f"listen({port})", "")
            self.assertIn(f"cannot listen on 127.0.0.1:{port}", self.conatus("run", ".").stderr)
        self.project(f"listen({port}, [timeout(50)])", "")
        self.assertIn("nothing connected", self.conatus("run", ".").stderr)
        with self.start(f"listen({port})") as process:
            while process.poll() is None:
                try:
                    self.serve(socket.create_connection(("127.0.0.1", port)))
                    break
                except ConnectionRefusedError:
                    time.sleep(0.02)
            self.assertEqual(process.communicate(timeout=60)[0], "[a] went\n")
