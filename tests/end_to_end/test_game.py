"""examples/guards, with no display, and the benchmarks of a frame."""

import subprocess
import threading
import unittest
from urllib.parse import urlsplit

from following import HAS_VIEWER
from support import BUILD, ROOT, CommandTest
from viewing import Viewer, first

GAME = BUILD / "bin/guards"
BENCHMARK = BUILD / "bin/guards_benchmark"
PLANS = (ROOT / "examples/guards/guard.asl").read_text("utf-8")
STEP_OUT = "up 45\nright 30\nup 45\n"  # Into the corridor, where Ada is coming.


class Player(Viewer):
    """Types the game's script, and can talk to the viewer that the game opens."""

    def __init__(self, test):
        self.test = test
        test.write("guard.asl", PLANS)
        self.process = subprocess.Popen([GAME, "--headless", "guard.asl"], cwd=test.folder,
                                        encoding="utf-8", stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        test.addCleanup(self.process.__exit__, None, None, None)
        test.addCleanup(self.process.kill)

    def type(self, script):
        self.process.stdin.write(script)
        self.process.stdin.flush()

    def until(self, start):
        lines = []
        for line in self.process.stdout:
            lines.append(line.rstrip())
            if line.startswith(start):
                return lines
        raise AssertionError(lines)

    def during_play(self, work):
        """The page is answered only while frames go by."""
        is_done = threading.Event()

        def play():
            while not is_done.wait(0.01):
                self.type("wait 1\n")

        thread = threading.Thread(target=play)
        thread.start()
        try:
            return work()
        finally:
            is_done.set()
            thread.join()


@unittest.skipUnless(GAME.exists(), "it needs SDL")
class Guards(CommandTest):
    def test_they_notice_tell_each_other_and_give_chase_in_each_loaded_game(self):
        player = Player(self)
        player.type(f"wait 100\nsave\n{STEP_OUT}wait 900\nload\n{STEP_OUT}wait 900\nload\n")
        player.until("saved")
        chase = player.until("loaded")
        self.assertEqual(chase[:3], ["ada: stop, thief!", "bo: coming, ada!", "cy: coming, ada!"])
        self.assertIn("ada: got you", chase)
        self.assertEqual(player.until("loaded"), chase)

    def test_plans_are_edited_during_play_and_a_mistake_changes_nothing(self):
        player = Player(self)
        player.type("wait 50\nsave\n")
        player.until("saved")
        self.write("guard.asl", PLANS + "+!oops <- ).")
        player.type("wait 50\nsave\n")
        self.assertRegex(player.until("saved")[0], r"guard\.asl:\d+:\d+: error")
        self.write("guard.asl", PLANS.replace("stop, thief!", "halt!"))
        player.type(f"{STEP_OUT}wait 900\nsave\n")
        self.assertEqual(player.until("saved")[:2], ["the guards have new plans", "ada: halt!"])

    def test_a_bad_script_is_refused(self):
        result = subprocess.run([GAME, "--headless"], input="jump 3", capture_output=True,
                                text=True, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("but got jump", result.stderr)

    @unittest.skipUnless(HAS_VIEWER, "it needs the viewer")
    def test_the_viewer_attaches_during_play_and_outlasts_a_load(self):
        player = Player(self)
        player.type("wait 30\nview\n")
        player.address = urlsplit(player.until("Open ")[-1].split()[1])

        def look():
            self.assertEqual([each["name"] for each in player.ask("agents")["items"]],
                             ["ada", "bo", "cy"])
            self.assertIn("patrol", str(player.ask("mind", agent="bo")["intentions"]))
            self.assertEqual(player.ask("step_back"), "only the host can take its run back")

        player.during_play(look)
        player.type("load\n")
        player.until("loaded")
        player.during_play(look)

        def stop_at_a_breakpoint():
            player.ask("break", event="+!help")
            player.ask("goal", agent="cy", goal="help(20, 7)")
            stop = first(player.records(), stop=bool)["stop"]
            self.assertEqual(stop["agent"], "cy")
            player.ask("play")

        player.during_play(stop_at_a_breakpoint)
        player.type("wait 5\n")
        self.assertEqual(player.until("cy:"), ["cy: coming, self!"])


@unittest.skipUnless(BENCHMARK.exists(), "it needs Lua, and no sanitizer")
class Benchmark(unittest.TestCase):
    def test_the_guards_play_as_those_in_lua_do_and_allocate_nothing(self):
        output = subprocess.run([BENCHMARK, ROOT / "tests/bench/guards", "500", "2000"],
                                capture_output=True, text=True, timeout=200, check=True).stdout
        ours, lua = (line.split() for line in output.splitlines()[1:])
        self.assertEqual(ours[-3], "0")
        self.assertGreater(int(ours[-2]), 5000)
        self.assertEqual(ours[-2:], lua[-2:])
