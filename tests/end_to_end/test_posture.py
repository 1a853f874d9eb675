import json
import subprocess
import sys
from xml.etree import ElementTree

from support import CONATUS, ROOT, CommandTest

EXAMPLE = ROOT / "examples/postures"


class Postures(CommandTest):
    def trace(self, *flags):
        result = self.conatus("run", EXAMPLE, "--strict", "--clock=virtual", "--trace=t.jsonl",
                              *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        lines = (self.folder / "t.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    def test_the_acceptance_table_holds_on_fewer_pairs(self):
        result = subprocess.run([sys.executable, "-B", EXAMPLE / "reproduce.py", "--conatus",
                                 CONATUS, "--pairs=200"], capture_output=True, encoding="utf-8",
                                check=False)
        self.assertEqual((result.returncode, result.stdout.count("| yes |")), (0, 14),
                         result.stdout + result.stderr)

    def test_the_seed_moves_joints_and_the_threads_do_not(self):
        def poses(*flags):
            return [event for event in self.trace("--set=seconds=20", *flags)
                    if event["kind"] == "posture"]

        first, reseeded = poses("--seed=1", "--threads=1"), poses("--seed=2")
        self.assertTrue(first == poses("--seed=1", "--threads=4"))
        self.assertFalse(first == reseeded)
        self.assertTrue([each["types"] for each in first] == [each["types"] for each in reseeded])

    def test_the_trace_has_frames_at_the_rate_asked_for_and_ends_with_the_talk(self):
        for interval, times in ((0.5, [0, 0.5, 1]), (0.4, [0, 0.4, 0.8, 1.2]), (0, [])):
            events = self.trace("--set=seconds=1.25", f"--set=posture_trace_interval={interval}")
            self.assertEqual([(event["kind"], event["t"]) for event in events
                              if event.get("agent") == "abe" and "posture" in event["kind"]],
                             [("posture_begin", 0), *(("posture", time) for time in times),
                              ("posture_end", 1.25)])
            self.assertEqual(events[-1]["t"], 1.25)

    def test_a_bad_trace_interval_is_named(self):
        result = self.conatus("run", EXAMPLE, "--strict", "--clock=virtual",
                              "--set=posture_trace_interval=-1")
        self.assertEqual(result.returncode, 1)
        self.assertIn("posture_trace_interval needs 0 or a number from 0.001 up", result.stderr)

    def test_it_ends_on_the_real_clock_too(self):
        result = self.conatus("run", EXAMPLE, "--strict", "--set=seconds=0.3")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("bob ends with distant", result.stdout)

    def test_the_trace_is_enough_to_draw_the_figures(self):
        self.trace("--set=seconds=15")
        picture = subprocess.run([sys.executable, EXAMPLE / "draw.py", self.folder / "t.jsonl"],
                                 capture_output=True, check=True).stdout
        labels = [text.text for text in ElementTree.fromstring(picture).iterfind(".//{*}text")]
        self.assertEqual(len(labels), 12)
        self.assertIn("dot: shrinking", labels)
