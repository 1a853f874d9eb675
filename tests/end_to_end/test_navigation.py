import json
import math
import subprocess
import sys
from xml.etree import ElementTree

from support import CONATUS, ROOT, CommandTest

CLONES = ROOT / "examples/clones"
HESITANT = CLONES / "recordings/synthetic_hesitant.csv"

HALL = """version = 1
[classes]
guest = { is = "actor", speed = 1 }
[[objects]]
class = "guest"
name = "ann"
at = [-5, 3]
[[objects]]
class = "guest"
name = "bob"
at = [1, 1]
"""

HALL_GUEST = """
{include("conatus/navigation.asl")}
navigation::style("%s").
navigation::own_pose(Point) :- world.position(ann, Point).
navigation::target_pose(Who, [X, Y, 90]) :- world.position(Who, [X, Y]).
+!navigation::step(_, [X, Y, _], Seconds) <- world::go([X, Y]) |&| .wait(Seconds * 1000).
!greet.
+!greet <- !navigation::approach(bob); world.position(ann, Point); .print(Point).
"""


def reproduce(*arguments):
    return subprocess.run([sys.executable, "-B", CLONES / "reproduce.py", CONATUS, *arguments],
                          capture_output=True, encoding="utf-8", check=False)


class Navigation(CommandTest):
    def evaluate(self, *settings):
        result = self.conatus("run", CLONES / "evaluation", "--strict", "--seed=1",
                              *(f"--set={each}" for each in settings))
        self.assertEqual(result.returncode, 0, result.stderr)
        return {line.split()[1]: float(line.split()[3]) for line in result.stderr.splitlines()}

    def test_a_quick_reproduction(self):
        result = reproduce("--quick", "--sets=2")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertEqual(result.stdout.count("| yes |"), 7)

    def test_the_shipped_recordings_come_from_the_generator_and_say_so(self):
        subprocess.run([sys.executable, "-B", CLONES / "demonstrators.py", "--out", self.folder],
                       check=True, capture_output=True)
        shipped = sorted((CLONES / "recordings").iterdir())
        self.assertEqual(len(shipped), 3)
        for path in shipped:
            text = path.read_text(encoding="utf-8")
            self.assertTrue(text.startswith("Synthetic"))
            self.assertTrue(text == (self.folder / path.name).read_text(encoding="utf-8"), path)

    def test_the_example_is_the_same_on_any_threads(self):
        traces = []
        for threads in (1, 4):
            result = self.conatus("run", CLONES, "--strict", "--clock=virtual", "--seed=1",
                                  f"--threads={threads}", "--trace=trace.jsonl", "--trace-kinds",
                                  "approach_started,approach_step,approach_ended")
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            traces.append((self.folder / "trace.jsonl").read_text(encoding="utf-8"))
        self.assertTrue(traces[0] == traces[1])
        events = [json.loads(line) for line in traces[0].splitlines()]
        self.assertEqual([each["outcome"] for each in events if "outcome" in each], ["arrived"] * 3)

    def test_an_agent_walks_the_path_that_the_evaluation_does(self):
        result = self.run_source("""
            {include("conatus/navigation.asl")}
            navigation::style("%s").
            navigation::pose([5, 0, 0]).
            navigation::obstacle([3, 0], 0.5).
            +!navigation::step(Action, _, _) <- .print(Action).
            !go.
            +!go : navigation::style(File)
               <- navigation.load(File, Clone);
                  navigation.evaluate(Clone, [paths("p.csv"), obstacles([disc([3, 0], 0.5)])], _);
                  !navigation::approach([0, 0, 0]).""" % HESITANT, "--strict", "--clock=virtual")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        rows = [line.split(",") for line in (self.folder / "p.csv").read_text().splitlines()]
        actions = [row[8] for row in rows if row[0] == "40"]
        self.assertGreater(len(actions), 100)
        self.assertEqual([line.split()[1] for line in result.stdout.splitlines()], actions[:-1])

    def test_the_semantic_layer_may_supply_the_bodies(self):
        self.write("hall.toml", HALL)
        self.write("ann.asl", HALL_GUEST % (CLONES / "recordings/synthetic_direct.csv"))
        self.write("hall.mas2j", 'MAS hall { environment: world("hall.toml") agents: ann; }')
        result = self.conatus("run", "hall.mas2j", "--strict", "--clock=virtual")
        self.assertEqual(result.returncode, 0, result.stderr)
        x, y = json.loads(result.stdout.split()[1])
        self.assertTrue(0.45 < math.dist((x, y), (1, 1)) < 1.3 and y > 1.5, (x, y))

    def test_a_saved_clone_walks_as_it_did(self):
        saved, before, after = (self.folder / name for name in ("c.toml", "1.svg", "2.svg"))
        trained = self.evaluate(f"clone={HESITANT}", "rounds=1", "quantise=true", "scene=moving",
                                f"save={saved}", f"plot={before}")
        loaded = self.evaluate(f"clone={saved}", "rounds=0", "scene=moving", f"plot={after}")
        self.assertEqual(loaded["samples"], trained["samples_kept"])
        self.assertTrue(before.read_bytes() == after.read_bytes())
        drawing = ElementTree.parse(after)
        self.assertGreater(len(drawing.findall(".//{*}g/{*}path")), 324)
        self.assertIn("synthetic", drawing.findtext("{*}title"))

    def test_recordings_as_windows_saves_them(self):
        text = HESITANT.read_text(encoding="utf-8").translate(str.maketrans(",.", ";,"))
        forms = [HESITANT.read_bytes(), *(text.replace("\n", "\r\n").encode(encoding)
                                          for encoding in ("utf-8-sig", "utf-16"))]
        clones = set()
        for form in forms:
            (self.folder / "r.csv").write_bytes(form)
            result = self.run_source(
                '!go. +!go <- navigation.load("r.csv", C); navigation.save(C, "c.toml").')
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            clones.add((self.folder / "c.toml").read_bytes())
        self.assertEqual(len(clones), 1)
