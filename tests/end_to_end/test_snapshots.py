"""--save, --restore, sweep --restore and --watch."""

import csv
import os
import re
import resource
import shutil
import signal
import subprocess
import time
import zlib

from support import BUILD, CONATUS, ROOT, CommandTest

SAMPLE = ROOT / "tests/formats/snapshot"
TICKER = "!tick(1). +!tick(N) <- .print(N); .wait(1000); !tick(N + 1)."
SHOP = """MAS shop { parameters: price = 2 in range(0, 10); clerks = 1;
                     agents: clerk #clerks; }"""
CLERK = """!sell(4). +!sell(0).
    +!sell(N) <- .wait(1000); .random(R); conatus.setting(price, 0, P);
                 conatus.metric(takings, P, sum); conatus.metric(luck, R, sum); !sell(N - 1)."""


class SnapshotTest(CommandTest):
    def save(self, *arguments, until="2500ms"):
        result = self.conatus("run", *arguments, "--clock=virtual", "--seed=1", "--until", until,
                              "--save", "s.snapshot")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result

    def restore(self, *flags):
        return self.conatus("run", "--restore", "s.snapshot", *flags)

    def start(self, *arguments):
        process = subprocess.Popen([CONATUS, "run", *arguments], cwd=self.folder, encoding="utf-8",
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def assert_refused(self, result, cause):
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertIn(cause, result.stderr)


class Restoring(SnapshotTest):
    def test_the_sample_of_version_1_opens(self):
        result = self.conatus("run", "--restore", SAMPLE / "version_1.snapshot")
        self.assertEqual((result.stdout, result.stderr, result.returncode),
                         ((SAMPLE / "version_1.out").read_text(), "metric sorted = 26\n", 0))

    def test_it_needs_no_file_of_the_project(self):
        shutil.copytree(SAMPLE, self.folder / "depot")
        whole = self.conatus("run", "depot", "--clock=virtual", "--seed=1")
        first = self.save("depot")
        shutil.rmtree(self.folder / "depot")
        self.assertIn("I was hired after the save", whole.stdout)
        self.assertEqual(first.stdout + self.restore().stdout, whole.stdout)

    def test_from_another_folder_it_still_writes_in_the_project(self):
        self.write("p/a.asl", '!go. +!go <- .wait(5000); .save_agent("kept.asl").')
        self.save("p/a.asl")
        (self.folder / "elsewhere").mkdir()
        subprocess.run([CONATUS, "run", "--restore", "../s.snapshot"], check=True,
                       cwd=self.folder / "elsewhere")
        self.assertTrue((self.folder / "p/kept.asl").exists())

    def test_later_edits_count_only_with_watch(self):
        source = "!go. +!go <- .wait(5000); !say. +!say <- .print({})."
        self.write("a.asl", source.format("old"))
        self.save("a.asl")
        self.write("a.asl", source.format("new"))
        self.assertEqual(self.restore().stdout, "[a] old\n")
        self.assertEqual(self.restore("--watch").stdout, "[a] new\n")

    def test_the_real_clock_goes_on_from_where_it_was(self):
        self.write("a.asl", "!go. +!go <- .wait(3600200); .print(awake).")
        self.save("a.asl", until="1h")
        self.assertEqual(self.restore("--clock=real").stdout, "[a] awake\n")

    def test_a_busy_run_on_the_real_clock_is_cut_between_rounds(self):
        self.write("a.asl", "!count(0). +!count(N) <- .print(N); !count(N + 1).")
        first = self.conatus("run", "a.asl", "--until=20ms", "--save", "s.snapshot")
        lines = (first.stdout + self.restore("--until=1s").stdout).splitlines()
        self.assertGreater(len(lines), len(first.stdout.splitlines()))
        self.assertEqual(lines, [f"[a] {n}" for n in range(len(lines))])

    def test_limits_and_failures_are_carried_over(self):
        self.write("a.asl", "!a. !b. +!a <- .fail. +!b <- .wait(5000); !c. +!c <- !c; .print(x).")
        self.conatus("run", "a.asl", "--clock=virtual", "--until=1s", "--limit", "depth=50",
                     "--save", "s.snapshot")
        result = self.restore("--strict")
        self.assertEqual(result.returncode, 1)
        self.assertIn("depth=50", result.stderr)
        self.assertIn("2 failures had no plan", result.stderr)

    def test_a_flag_may_give_the_usual_value_again(self):
        self.write("a.asl", """!go. +!go <- .wait(5000); !down(9); .print(conatus.seconds div 1).
            +!down(0). +!down(N) <- !down(N - 1); true.""")
        self.save("a.asl", "--think-time=200ms", "--limit", "depth=5")
        usual = re.search(r"\| `depth` \| ([\d,]+)", (ROOT / "docs/limits.md").read_text())[1]
        result = self.restore("--think-time=0s", "--limit", "depth=" + usual.replace(",", ""))
        self.assertEqual((result.stdout, result.stderr), ("[a] 5\n", ""))

    def test_pipes_can_carry_a_snapshot_and_a_trace(self):
        self.write("a.asl", "!go. +!go <- .wait(5000); .print(late).")
        flags = {"cwd": self.folder, "capture_output": True, "check": True}
        saved = subprocess.run([CONATUS, "run", "a.asl", "--clock=virtual", "--until=1s",
                                "--save=/dev/stdout"], **flags).stdout
        result = subprocess.run([CONATUS, "run", "--restore=/dev/stdin", "--trace=/dev/stderr"],
                                input=saved, **flags)
        self.assertEqual(result.stdout, b"[a] late\n")
        self.assertIn(b'"text":"late"', result.stderr)

    def test_deep_and_shared_terms_stay_small(self):
        self.write("a.asl", """!go. +!go <- !double(60, a, T); !down(200000); .print(up).
            +!double(0, T, T). +!double(N, T, R) <- !double(N - 1, f(T, T), R).
            +!down(0) <- .wait(5000). +!down(N) <- !down(N - 1); true.""")
        self.save("a.asl")
        self.assertEqual(self.restore().stdout, "[a] up\n")


class Refusals(SnapshotTest):
    def setUp(self):
        super().setUp()
        self.write("a.asl", TICKER)
        self.save("a.asl")
        self.file = self.folder / "s.snapshot"
        self.good = self.file.read_bytes()

    def test_a_damaged_file(self):
        flipped = self.good[:60] + bytes([self.good[60] ^ 1]) + self.good[61:]
        later = self.good[:-8].replace(b"snapshot 1", b"snapshot 9", 1)
        for data, cause in ((b"", "it is empty"), (self.good[:-1], "damaged or cut short"),
                            (self.good[:9], "damaged or cut short"), (flipped, "damaged"),
                            (self.good + b"\n", "damaged"), (b"MAS a {}", "it is not a snapshot"),
                            (later + b"%08x" % zlib.crc32(later), "it has version 9")):
            self.file.write_bytes(data)
            self.assert_refused(self.restore(), cause)
            self.assertIn("cannot restore s.snapshot: ", self.restore().stderr)

    def test_one_that_is_over_a_limit(self):
        self.assert_refused(self.restore("--limit", "source=10"), "the limit source=10")
        self.write("a.asl", "!go. +!go <- for (.range(N, 1, 400000)) { +n(N, N) }; .wait(9000).")
        self.save("a.asl")
        self.assert_refused(self.restore("--limit", "memory=1e7"), "the limit memory=")

    def test_wrong_arguments(self):
        self.assert_refused(self.conatus("run", "--restore", "none"), "cannot restore none")
        self.assert_refused(self.restore("a.asl"), "leave out a.asl")
        self.assert_refused(self.restore("--until=1s"), "was saved at 2.5 s")
        self.assert_refused(self.restore("--set", "x=1"), "no parameter named x")
        self.assert_refused(self.restore("--trace", "s.snapshot"), "overwrite the snapshot")
        self.assert_refused(self.conatus("run", "s.snapshot"), "--restore")
        self.assert_refused(self.conatus("run", "a.asl", "--save", "a.asl"), "like a source")
        self.assert_refused(self.conatus("run", "a.asl", "--save", "no/s"), "no/s")
        self.assert_refused(self.conatus("run", "a.asl", "--save-every=1s"), "--save")
        self.assertEqual(self.file.read_bytes(), self.good)

    def test_a_full_disk_leaves_the_last_good_file(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        result = self.conatus("run", "--restore", "s.snapshot", "--save", "s.snapshot",
                              "--save-every=1s", "--until=9s", preexec_fn=fill_disk)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr.count("warning: cannot write s.snapshot"), 1, result.stderr)
        self.assertIn("[a] 10\n", result.stdout)
        self.assertEqual(self.file.read_bytes(), self.good)
        self.assertEqual(sorted(each.name for each in self.folder.iterdir()),
                         ["a.asl", "s.snapshot"])


class LongRuns(SnapshotTest):
    def next_tick(self):
        return int(self.start("--restore", "s.snapshot").stdout.readline().split()[1])

    def test_a_kill_at_any_moment_leaves_a_file_to_go_on_from(self):
        self.write("a.asl", TICKER)
        for lines in (5, 60, 200):
            process = self.start("a.asl", "--clock=virtual", "--save=s.snapshot", "--save-every=2s")
            seen = [process.stdout.readline() for _ in range(lines)]
            process.kill()
            seen += process.stdout.readlines()
            self.assertIn(self.next_tick(), range(len(seen) - 2, len(seen) + 2))

    def test_ctrl_c_saves(self):
        self.write("a.asl", TICKER)
        process = self.start("a.asl", "--clock=virtual", "--save=s.snapshot")
        seen = [process.stdout.readline()]
        process.send_signal(signal.SIGINT)
        seen += process.stdout.readlines()
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(self.next_tick(), len(seen) + 1)

    def test_saving_on_the_way_changes_nothing(self):
        whole = self.conatus("run", SAMPLE, "--clock=virtual", "--seed=1")
        saved = self.conatus("run", SAMPLE, "--clock=virtual", "--seed=1", "--save=s.snapshot",
                             "--save-every=70ms")
        self.assertEqual((saved.stdout, saved.stderr), (whole.stdout, whole.stderr))

    def test_a_run_that_fails_keeps_its_earlier_snapshot(self):
        self.write("a.asl", "!go. +!go <- .wait(1500); .wait(1000); .print(end); .stopMAS(0, 3).")
        self.conatus("run", "a.asl", "--clock=virtual", "--save=s.snapshot", "--save-every=1s")
        self.assertEqual(self.restore("--save=s.snapshot").stdout, "[a] end\n")
        self.assertEqual(self.restore().stdout, "[a] end\n")


class Branches(SnapshotTest):
    def setUp(self):
        super().setUp()
        self.write("shop.mas2j", SHOP)
        self.write("clerk.asl", CLERK)
        self.save("shop.mas2j")

    def metrics(self, *flags):
        lines = self.restore(*flags).stderr.splitlines()
        return {line.split()[1]: float(line.split()[3]) for line in lines}

    def test_set_and_seed_change_only_what_is_still_to_come(self):
        same = self.metrics()
        self.assertEqual(self.metrics("--seed=1"), same)
        self.assertEqual(self.metrics("--set", "price=10"), {"takings": 24, "luck": same["luck"]})
        self.assertEqual(len({self.metrics(f"--seed={n}")["luck"] for n in range(5)}), 5)
        self.assert_refused(self.restore("--set", "price=11"), "from 0 to 10")
        self.assert_refused(self.restore("--set", "clerks=2"), "clerks counts agents")

    def test_a_change_is_an_event_and_one_that_nothing_notices_is_reported(self):
        early = "!go. +!go <- conatus.parameter(price, P); .wait(9000); .print(P). "
        self.write("clerk.asl", early)
        self.save("shop.mas2j")
        self.assertEqual(self.restore("--set", "price=2").stderr, "")
        self.assertIn("nothing read the parameter price", self.restore("--set", "price=5").stderr)
        self.write("clerk.asl", early + "+parameter_changed(price, P) <- .print(now, P).")
        self.save("shop.mas2j")
        result = self.restore("--set", "price=5")
        self.assertEqual((result.stdout, result.stderr), ("[clerk1] now5\n[clerk1] 2\n", ""))

    def test_a_trace_says_which_parameters_have_changed(self):
        self.save("shop.mas2j")
        self.restore("--set=price=5", "--set=clerks=1", "--trace=t.jsonl",
                     "--trace-kinds=parameter")
        self.assertEqual(self.json_lines("t.jsonl")[1:-1],
                         [{"t": 2.5, "kind": "parameter", "name": "price", "value": 5}])

    def test_a_plugin_reads_its_earlier_version_and_refuses_a_later_one(self):
        def install(name):
            shutil.copy(BUILD / f"lib/lib{name}.so", self.folder / "wheel.so")

        self.write("a.asl", "!g. +!g <- wheel.spin(_); .wait(3000); wheel.spin(_).")
        self.write("a.mas2j", "MAS a { parameters: sectors = 12; agents: a; }")
        install("first_wheel")
        self.save("a.mas2j", "--plugin=./wheel.so")
        install("wheel")
        self.assertEqual(self.restore().stderr, "metric spins = 1\n")
        self.assert_refused(self.restore("--set=sectors=6"), "does not fit")
        self.save("a.mas2j", "--plugin=./wheel.so")
        self.assertEqual(self.restore().stderr, "metric spins = 2\n")
        install("first_wheel")
        self.assert_refused(self.restore(), "does not fit")

    def test_the_examples_follow_their_parameters(self):
        for name, until, setting in (("bar", "60s", "sociability=1"), ("cafe", "30s", "beta=9")):
            self.save(ROOT / "examples" / name, until=until)
            branch = self.restore("--set", setting)
            self.assertNotIn("warning", branch.stderr)
            self.assertNotEqual(branch.stdout, self.restore().stdout)

    def test_a_sweep_refuses_seeds_for_a_run_that_had_ended(self):
        self.conatus("run", "shop.mas2j", "--clock=virtual", "--save=s.snapshot")
        self.assert_refused(self.conatus("sweep", "--restore=s.snapshot", "--out=rows.csv"),
                            "the run had ended when s.snapshot was saved")

    def test_a_sweep_gives_the_rows_that_run_would(self):
        sweep = ["sweep", "--restore", "s.snapshot", "--vary", "price=0,10", "--seeds=1:3",
                 "--out=rows.csv"]
        self.assertEqual(self.conatus(*sweep).returncode, 0)
        with (self.folder / "rows.csv").open() as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(len(rows), 6)
        for row in rows:
            self.assertEqual({name: float(row[name]) for name in ("takings", "luck")},
                             self.metrics("--seed", row["seed"], "--set", "price=" + row["price"]))
        self.assertIn("6 of the 6", self.conatus(*sweep, "--resume").stderr)
        self.save("shop.mas2j", until="1500ms")
        self.assertEqual(self.conatus(*sweep, "--resume").returncode, 2)


class Watching(SnapshotTest):
    def setUp(self):
        super().setUp()
        self.write_main('{ include("say.asl") }')
        self.write("say.asl", '+!say(N) <- .print("old ", N).')
        self.process = self.start("a.asl", "--watch")
        self.said = []
        self.read_until("old")

    def write_main(self, rest):
        self.write("a.asl",
                   "n(0). !go. +!go : n(N) <- -+n(N + 1); !say(N); .wait(20); !go. " + rest)

    def read_until(self, wanted):
        deadline = time.monotonic() + 60
        for line in self.process.stdout:
            self.said.append(line)
            if wanted in line:
                return
            self.assertLess(time.monotonic(), deadline, wanted)
        self.fail(self.said)

    def assert_no_beat_missed(self):
        counts = [int(line.split()[2]) for line in self.said if line.startswith("[a]")]
        self.assertEqual(counts, list(range(len(counts))))

    def test_an_edit_reaches_living_agents_and_a_wrong_one_does_not(self):
        self.write("say.asl", "+!say(N) <- .print(.")
        self.read_until("say.asl:1:")
        self.read_until("nothing was reloaded")
        self.read_until("old")
        self.write("say.asl", '+!say(N) <- .print("new ", N).')
        self.read_until("reloaded 1 agent")
        self.read_until("new")
        self.assert_no_beat_missed()

    def test_an_editor_that_empties_the_file_and_is_slow_to_write(self):
        with (self.folder / "say.asl").open("w") as file:
            time.sleep(0.8)
            file.write('+!say(N) <- .print("new ", N).')
        self.read_until("new")
        self.assert_no_beat_missed()

    def test_a_file_of_the_same_size_and_time_that_is_moved_in(self):
        old = (self.folder / "say.asl").stat()
        other = self.write("other", '+!say(N) <- .print("new ", N).')
        os.utime(other, ns=(old.st_atime_ns, old.st_mtime_ns))
        other.replace(self.folder / "say.asl")
        self.read_until("new")

    def test_a_new_include_is_watched_whatever_its_name(self):
        self.write_main('{ include("say.inc") }')
        self.read_until("nothing was reloaded")
        for word in ("first", "second"):
            self.write("say.inc", f'+!say(N) <- .print("{word} ", N).')
            self.read_until(word)
