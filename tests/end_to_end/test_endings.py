"""Signals, closed pipes and full disks, for every command and every file that conatus writes."""

import contextlib
import csv
import json
import os
import resource
import select
import signal
import stat
import subprocess
import time
import unittest
from signal import SIGHUP, SIGINT, SIGKILL, SIGPIPE, SIGTERM
from xml.etree import ElementTree

from cluster_support import ClusterTest, launcher
from support import BUILD, CONATUS, IS_SANITIZED, ROOT, CommandTest, cap_memory

PATIENCE = 200
CLONE = ROOT / "tests/formats/navigation/clone_version1.toml"
HAS_VIEWER = (BUILD / "lib/conatus/http.so").exists()
# The file `up` appears once the run is under way.
UP = '.print(up); conatus.metric(m, 1); .save_agent("up")'
LONG_QUERY = "X = .count(.range(_, 1, 1e15) & false)"
NO_LIMIT = "--limit=steps=1e15"
PRINTER = "!g. +!g <- while (true) { .print(more) }."
# An environment that notes its `stop` but does not obey, and has a child of its own.
STUBBORN = """sleep 300 &
read line; echo '{"type":"ready","protocol":1}'; echo '{"type":"done"}'
while read line; do
  case $line in *'"stop"'*) : >stopped; sleep 300;; esac
  echo '{"type":"done"}'
done; sleep 300"""
GREETING = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}})
GREETING = f"Content-Length: {len(GREETING)}\r\n\r\n{GREETING}"


class EndingTest(CommandTest):
    def start(self, *arguments, room=None, command=(CONATUS,), **options):
        """No file may grow beyond `room` bytes."""
        def prepare():
            cap_memory()
            signal.signal(SIGHUP, signal.SIG_DFL)
            if room is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([*command, *arguments], cwd=self.folder, encoding="utf-8",
                                   preexec_fn=prepare, start_new_session=True, **pipes | options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def end(self, process, status, text=None):
        """Its children have its stderr, so this waits for them too."""
        output, errors = process.communicate(text, timeout=PATIENCE)
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def take(self, name="up"):
        self.wait_until((self.folder / name).exists)
        (self.folder / name).unlink()
        time.sleep(0.05)  # So that a signal is likely to come inside what follows.

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def rows(self):
        return list(csv.reader(self.read("r.csv").splitlines()))

    def drafts(self):
        return sorted(path.name for path in self.folder.rglob("*.part"))

    def project(self, body, parts=""):
        self.write("m.mas2j", f"MAS m {{ {parts} parameters: x = 1; agents: a; }}")
        self.write("a.asl", f"!g. +!g : conatus.parameter(x, N) <- {body}.")


class Signals(EndingTest):
    def test_a_run_tidies_up_and_dies_by_the_signal(self):
        for number, work in ((SIGINT, ".wait(1e9)"), (SIGTERM, "while (true) { true }"),
                             (SIGHUP, ".range(_, 1, 1e15) & false"), (SIGINT, LONG_QUERY)):
            with self.subTest(work):
                self.project(f"{UP}; {work}")
                process = self.start("run", ".", NO_LIMIT, "--trace=t.jsonl")
                self.take()
                process.send_signal(number)
                self.assertEqual(self.end(process, -number), ("[a] up\n", "metric m = 1\n"))
                self.assertEqual(self.json_lines("t.jsonl")[-1]["metrics"], {"m": 1})
                self.assertEqual(self.drafts(), [])

    def test_on_several_threads(self):
        self.write("m.mas2j", "MAS m { agents: a; busy #3000; }")
        self.write("a.asl", f"!g. +!g <- .wait(1); {UP}; .broadcast(achieve, g).")
        self.write("busy.asl", f"+!g <- for (.range(_, 1, 400)) {{ true }}; {LONG_QUERY}.")
        process = self.start("run", ".", NO_LIMIT, "--threads=4")
        self.take()
        process.terminate()
        self.assertEqual(self.end(process, -SIGTERM), ("[a] up\n", "metric m = 1\n"))

    def test_ctrl_c_stops_a_loop_in_a_shell(self):
        self.project(f"{UP}; .wait(1e9)")
        process = self.start('for n in 1 2; do "$0" run . ; done; echo went on', CONATUS,
                             command=("env", "--default-signal=INT", "bash", "-c"))
        self.take()
        os.killpg(process.pid, SIGINT)
        self.assertEqual(self.end(process, -SIGINT)[0], "[a] up\n")

    def test_a_hang_up_is_ignored_under_nohup(self):
        self.project(f"{UP}; .wait(1e9)")
        process = self.start("run", ".", command=("nohup", CONATUS))
        self.take()
        process.send_signal(SIGHUP)
        process.terminate()
        self.end(process, -SIGTERM)

    def stuck(self):
        """A run that cannot tidy up, since nobody reads its output."""
        self.project(f'while (true) {{ .print("{"x" * 200_000}") }}')
        process = self.start("run", ".")
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0])
        process.terminate()
        return process

    def test_a_second_ctrl_c_ends_it_at_once(self):
        process = self.stuck()
        self.wait_until(lambda: process.send_signal(SIGINT) or process.poll() is not None)
        self.assertEqual(process.returncode, -SIGINT)

    def test_tidying_up_cannot_last_for_ever(self):
        self.assertEqual(self.stuck().wait(PATIENCE), -SIGTERM)

    def test_a_sweep_keeps_its_finished_rows_and_no_others(self):
        self.project(f"conatus.metric(m, N); if (N == 2) {{ {UP}; {LONG_QUERY} }}")
        for number, send in ((SIGINT, os.killpg), (SIGTERM, os.kill)):
            process = self.start("sweep", ".", "--vary=x=1,2", "--seeds=1", "--threads=1",
                                 "--out=r.csv", NO_LIMIT)
            self.take()
            send(process.pid, number)
            self.assertIn("the same command does the rest", self.end(process, -number)[1])
            self.assertEqual(self.rows(), [["seed", "x", "m", "problems"], ["1", "1", "1", "0"]])

    def test_a_sweep_with_no_finished_run_spares_the_old_rows(self):
        self.project(f"{UP}; {LONG_QUERY}")
        self.write("r.csv", "seed,old\n9,1\n")
        process = self.start("sweep", ".", "--seeds=1", "--out=r.csv", "--resume", NO_LIMIT)
        self.take()
        process.terminate()
        self.assertRegex(self.end(process, -SIGTERM)[1], "\ninterrupted\n$")
        self.assertEqual(self.read("r.csv"), "seed,old\n9,1\n")
        self.assertFalse((self.folder / "r.csv.sweep").exists())

    def test_the_test_that_is_interrupted_fails(self):
        self.write("a.asl", f"@[test] +!one. @[test] +!two <- {UP}; {LONG_QUERY}. @[test] +!three.")
        process = self.start("test", "--junit=j.xml", "--time-limit=1h", "--seeds=1:9", NO_LIMIT)
        self.wait_until((self.folder / "up").exists)
        process.send_signal(SIGINT)
        self.assertIn("1 passed, 1 failed, 1 not run", self.end(process, -SIGINT)[0])
        report = ElementTree.parse(self.folder / "j.xml")
        self.assertEqual([each.get("message") for each in report.iter("failure")],
                         ["the test was interrupted"])

    def test_the_prompt_on_a_pipe(self):
        for number, rest in ((SIGINT, "\n"), (SIGTERM, f"; {LONG_QUERY}\n")):
            process = self.start("repl", NO_LIMIT, "--limit=nested_steps=1e15")
            process.stdin.write(UP + rest)
            process.stdin.flush()
            self.take()
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), -number)
            self.assertEqual(process.stdout.read(), "[agent] up\n")

    def test_commands_that_wait_for_their_input(self):
        os.mkfifo(self.folder / "slow")
        for number in (SIGINT, SIGTERM):
            process = self.start("view", "slow", "--export=page.html")
            with (self.folder / "slow").open("w"):
                process.send_signal(number)
                self.end(process, -number)
            process = self.start("lsp")
            process.stdin.write(GREETING)
            process.stdin.flush()
            self.assertIn("Content-Length", process.stdout.readline())
            process.send_signal(number)
            self.assertEqual(process.wait(PATIENCE), -number)

    def test_a_long_check(self):
        self.write("a.asl", "".join(f"+!g{n}(X) : b(X) <- !g{n + 1}(X).\n" for n in range(100_000)))
        process = self.start("check", "a.asl")
        time.sleep(0.1)
        process.terminate()
        self.assertEqual(self.end(process, -SIGTERM), ("", ""))

    @unittest.skipUnless(HAS_VIEWER, "built without CONATUS_VIEWER")
    def test_the_viewer(self):
        self.project(".wait(1e9)")
        for arguments in (["view"], ["run", ".", "--view", "--trace=t.jsonl"]):
            process = self.start(*arguments)
            self.assertIn("Open ", process.stderr.readline())
            process.terminate()
            self.end(process, -SIGTERM)
        self.assertEqual(self.json_lines("t.jsonl")[-1]["kind"], "end")


class Children(EndingTest):
    def test_none_outlives_the_command(self):
        self.write("peer.sh", STUBBORN)
        self.project(f"{UP}; {LONG_QUERY}", 'environment: process(["sh", "peer.sh"])')
        stopped = self.folder / "stopped"
        for command in (["run"], ["sweep", "--seeds=1", "--out=r.csv"]):
            for number in (SIGTERM, SIGKILL):
                with self.subTest(command=command, signal=number):
                    process = self.start(*command, ".", NO_LIMIT)
                    self.take()
                    process.send_signal(number)
                    self.end(process, -number)
                    if number == SIGTERM:
                        self.assertTrue(stopped.exists())
                    stopped.unlink(missing_ok=True)

    def test_nor_does_what_an_environment_leaves_behind(self):
        self.write("peer.sh", STUBBORN.replace(": >stopped; sleep 300", "exit"))
        self.project(".print(done)", 'environment: process(["sh", "peer.sh"])')
        self.assertEqual(self.end(self.start("run", "."), 0), ("[a] done\n", ""))


class LostOutput(EndingTest):
    def each_command(self):
        """Its arguments and its input. The first few would never end by themselves."""
        self.project("conatus.metric(m, 1)")
        self.write("loud.asl", PRINTER)
        self.write("t.asl", "@[test] +!one. @[test] +!two <- while (true) { true }.")
        return [(["run", "loud.asl", "--trace=t.jsonl"], ""),
                (["repl"], ".range(X, 1, 1e15)\n"), (["repl", "loud.asl"], ":run\n"),
                (["test", "t.asl", "--time-limit=1h"], ""),
                (["sweep", ".", "--seeds=1", "--out=r.csv"], ""), (["check", "--json", "."], ""),
                (["doc"], ""), (["new", "shop"], ""), (["lsp"], GREETING), (["--version"], ""),
                (["run", "--help"], "")]

    def check_files(self):
        self.assertEqual(self.json_lines("t.jsonl")[-1]["kind"], "end")
        self.assertEqual(self.rows(), [["seed", "m", "problems"], ["1", "1", "0"]])

    def closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def test_a_closed_pipe_ends_each_command_quietly(self):
        for arguments, text in self.each_command():
            with self.subTest(arguments):
                process = self.start(*arguments, stdout=self.closed_pipe())
                self.assertNotIn("error", self.end(process, -SIGPIPE, text)[1])
        self.check_files()

    def test_a_full_disk_ends_each_command_with_its_cause(self):
        with open("/dev/full", "wb") as full:
            for arguments, text in self.each_command():
                with self.subTest(arguments):
                    errors = self.end(self.start(*arguments, stdout=full), 1, text)[1]
                    self.assertEqual(
                        errors.count("cannot write the output: No space left on device"), 1)
        self.check_files()

    def test_output_that_passes_the_limit_on_files(self):
        self.write("a.asl", PRINTER)
        with (self.folder / "out").open("wb") as out:
            process = self.start("run", "a.asl", stdout=out, room=5000)
        self.assertIn("cannot write the output: File too large", self.end(process, 1)[1])

    def test_lost_metrics_are_no_success(self):
        self.project("conatus.metric(m, 1)")
        with open("/dev/full", "wb") as full:
            self.end(self.start("run", ".", stderr=full), 1)
        self.end(self.start("run", ".", stderr=self.closed_pipe()), -SIGPIPE)

    def test_a_trace_into_a_closed_pipe(self):
        self.project("while (true) { conatus.trace(tick) }")
        self.end(self.start("run", ".", "--trace=/dev/stdout", stdout=self.closed_pipe()), -SIGPIPE)

    def test_printing_does_not_stray_into_a_trace_if_there_is_no_stdout(self):
        self.project(".print(hi)")
        process = self.start('exec "$0" run . --trace=t.jsonl >&-', CONATUS, command=("sh", "-c"))
        self.assertIn("cannot write the output", self.end(process, 1)[1])
        self.assertEqual(self.json_lines("t.jsonl")[-1]["kind"], "end")

    @unittest.skipUnless(HAS_VIEWER, "built without CONATUS_VIEWER")
    def test_a_closed_pipe_ends_a_watched_run(self):
        self.write("a.asl", PRINTER)
        self.end(self.start("run", "a.asl", "--view", stdout=self.closed_pipe()), -SIGPIPE)


class Files(EndingTest):
    def writers(self, name):
        """The arguments of each command that writes a file of this name."""
        self.project("conatus.metric(m, 1)")
        self.write("t.asl", "@[test] +!one.")
        self.conatus("run", ".", "--trace=t.jsonl")
        self.write("clone.toml", CLONE.read_text("utf-8"))
        (self.folder / f"{name}.toml").symlink_to(name)
        loading = 'navigation.load("clone.toml", C); navigation.configure(C, [step_limit(1)], D)'
        actions = [f'.save_agent("{name}")', f'{loading}; navigation.save(D, "{name}.toml")',
                   f'{loading}; navigation.evaluate(D, [paths("{name}")], _)']
        for index, action in enumerate(actions):
            self.write(f"save{index}.asl", f"!g. +!g <- {action}.")
        return [["run", ".", "--trace", name],
                ["sweep", ".", "--seeds=1:9", "--resume", "--out", name],
                ["sweep", ".", "--seeds=1", "--out=/dev/null", "--plot", name],
                ["test", "t.asl", "--junit", name], ["check", "m.mas2j", "--dot", name],
                *([["view", "t.jsonl", "--export", name]] if HAS_VIEWER else []),
                *(["run", f"save{index}.asl", "--strict"] for index in range(len(actions)))]

    def test_a_failed_write_is_an_error_and_spares_the_old_file(self):
        old = self.write("old", "seed,precious")
        for arguments in self.writers("old"):
            with self.subTest(arguments):
                errors = self.end(self.start(*arguments, room=5), 1)[1]
                self.assertRegex(errors, r"cannot write old(\.toml)?: File too large")
                self.assertEqual((old.read_text("utf-8"), self.drafts()), ("seed,precious", []))

    def test_a_full_device_is_an_error_and_stays_a_device(self):
        (self.folder / "full").symlink_to("/dev/full")
        for arguments in self.writers("full"):
            with self.subTest(arguments):
                errors = self.end(self.start(*arguments), 1)[1]
                self.assertRegex(errors, r"cannot write full(\.toml)?: No space left on device")
                self.assertTrue((self.folder / "full").is_char_device())

    def test_links_and_permissions_stay(self):
        link = self.folder / "link"
        link.symlink_to("store/real")
        for arguments in self.writers("link"):
            with self.subTest(arguments):
                real = self.write("store/real", "seed")
                real.chmod(0o640)
                self.end(self.start(*arguments), 0)
                self.assertNotEqual(real.read_text("utf-8"), "seed")
                self.assertEqual((link.is_symlink(), stat.S_IMODE(real.stat().st_mode)),
                                 (True, 0o640))

    def test_odd_places(self):
        def write_to(name, status):
            return self.end(self.start("test", "--junit", name), status)[1]

        self.write("t.asl", "@[test] +!one.")
        (self.folder / "dangling").symlink_to("made")
        (self.folder / "loop").symlink_to("loop")
        write_to("dangling", 0)
        self.assertIn("<testsuites", self.read("made"))
        write_to("n" * 255, 0)
        for name, cause in (("loop", "Too many levels"), (".", "Is a directory"),
                            ("no/such", "No such file")):
            self.assertIn(f"cannot write {name}: {cause}", write_to(name, 1))
        if os.geteuid() != 0:
            self.write("locked", "old").chmod(0o444)
            self.assertIn("Permission denied", write_to("locked", 1))
            self.assertEqual(self.read("locked"), "old")

    def test_stdout_that_goes_to_a_file_is_added_to_and_not_replaced(self):
        self.project("conatus.metric(m, 1)")
        with self.write("log", "earlier\n").open("a") as log:
            self.end(self.start("sweep", ".", "--seeds=1", "--out=/dev/stdout", stdout=log), 0)
        self.assertRegex(self.read("log"), "^earlier\nseed,m,problems\n1,1,0\nMeans")

    def test_a_trace_that_fills_the_disk_ends_the_run_and_still_opens(self):
        self.project("while (true) { conatus.trace(tick) }")
        arguments = ("run", ".", "--trace=t.jsonl")
        self.assertIn("t.jsonl: File too large", self.end(self.start(*arguments, room=5000), 1)[1])
        old = self.json_lines("t.jsonl")
        self.assertEqual((old[0]["kind"], old[-1]["term"]), ("header", "tick"))
        errors = self.end(self.start(*arguments, room=9000), 1)[1]
        [draft] = self.drafts()
        self.assertIn(f"the old file stays, and the new lines are in {draft}", errors)
        self.assertEqual(self.json_lines("t.jsonl"), old)
        self.assertGreater(len(self.json_lines(draft)), len(old))

    def test_a_sweep_that_fills_the_disk_can_go_on_later(self):
        self.project(f'conatus.metric(m, N); if (N == 2) {{ conatus.metric({"n" * 2000}, 1);'
                     ' while (.list_files(".", "r.csv", [])) { } }')
        arguments = ("sweep", ".", "--vary=x=1,2", "--seeds=1", "--threads=1", "--out=r.csv")
        self.assertIn("r.csv: File too large", self.end(self.start(*arguments, room=1000), 1)[1])
        self.assertEqual(self.rows(), [["seed", "x", "m", "problems"], ["1", "1", "1", "0"]])
        self.assertIn("has 1 of the 2 runs", self.end(self.start(*arguments), 0)[1])
        self.assertEqual((len(self.rows()), self.drafts()), (3, []))

    def test_a_new_project_is_whole_or_absent(self):
        errors = self.end(self.start("new", "shop", room=200), 2)[1]
        self.assertRegex(errors, r"cannot make shop/\S+: File too large")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_history_of_the_prompt(self):
        old = "_HiStOrY_V2_\nold\n"
        self.write("conatus/history", old)
        terminal, inner = os.openpty()
        self.addCleanup(os.close, terminal)
        process = self.start("repl", room=20, stdin=inner, stdout=inner,
                             env=os.environ | {"XDG_STATE_HOME": str(self.folder), "TERM": "xterm"})
        os.close(inner)
        shown = b""
        for awaited, keys in ((b"agent> ", b"Answer = 6 * 7\r"), (b"Answer = 42", b"")):
            while awaited not in shown:
                self.assertTrue(select.select([terminal], [], [], PATIENCE)[0], shown)
                shown += os.read(terminal, 4096)
            os.write(terminal, keys)
        process.terminate()
        self.end(process, -SIGTERM)
        self.assertIn(b"history: File too large", shown)
        self.assertEqual(self.read("conatus/history"), old)


@unittest.skipIf(IS_SANITIZED, "sanitizers need all their addresses")
class NoMemory(EndingTest):
    def run_within(self, megabytes, *arguments):
        return self.start(f'ulimit -v {megabytes}000; exec "$0" run . "$@"', CONATUS, *arguments,
                          "--limit=memory=1e15", command=("sh", "-c"))

    def test_a_goal_that_the_machine_refuses_fails(self):
        self.project("""!double("x"). +!double(S) <- .concat(S, S, T); !double(T).
            -!g[error_msg(Why)] <- .print(Why)""")
        self.assertEqual(self.end(self.run_within(300, "--limit=text=2e9"), 0)[0],
                         "[a] the machine has no more memory to give\n")

    def test_threads_that_cannot_start_are_an_error(self):
        self.write("m.mas2j", "MAS m { agents: a #999; }")
        self.write("a.asl", "!g. +!g <- while (true) { true }.")
        self.assertIn("error: ", self.end(self.run_within(150, "--threads=999"), 1)[1])


class UnderMpirun(EndingTest, ClusterTest):
    def launch_two(self, *arguments):
        """Each rank leaves its process's id in a file."""
        script = 'echo $$ >"rank$OMPI_COMM_WORLD_RANK"; exec "$@"'
        job = self.start(*arguments, env=self.environment,
                         command=(*launcher(), "-n", "2", "sh", "-c", script, "sh", CONATUS))
        self.addCleanup(job.terminate)
        return job

    def interrupt(self, job):
        """As the launcher does, but without the SIGKILL that a loaded machine would run into."""
        self.take()
        for rank in ("rank0", "rank1"):
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(self.read(rank)), SIGTERM)
        return self.end(job, 128 + SIGTERM)

    def test_a_run_with_a_long_query_on_another_rank(self):
        self.write("m.mas2j", 'MAS m { agents: a at "1"; }')
        self.write("a.asl", f"!g. +!g <- {UP}; {LONG_QUERY}.")
        output, errors = self.interrupt(self.launch_two("run", ".", "--trace=t.jsonl", NO_LIMIT))
        self.assertEqual(output, "[a] up\n")
        self.assertIn("metric m = 1", errors)
        self.assertEqual(self.json_lines("t.jsonl")[-1]["kind"], "end")

    def test_a_sweep(self):
        self.project(f"""conatus.metric(m, N); if (N > 1) {{
            while (.list_files(".", "r.csv", [])) {{ }}; {UP}; {LONG_QUERY} }}""")
        self.interrupt(self.launch_two("sweep", ".", "--vary=x=1,2", "--seeds=1", "--threads=1",
                                       "--out=r.csv", NO_LIMIT))
        self.assertEqual(self.rows(), [["seed", "x", "m", "problems"], ["1", "1", "1", "0"]])

    def test_a_trace_that_cannot_be_written(self):
        self.write("m.mas2j", "MAS m { agents: a #2; }")
        self.write("a.asl", "!g. +!g <- while (true) { conatus.trace(tick) }.")
        errors = self.end(self.launch_two("run", ".", "--trace=/dev/full"), 1)[1]
        self.assertEqual(errors.count("cannot write /dev/full: No space left"), 1)
