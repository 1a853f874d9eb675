import json
import subprocess
import sys

from support import CONATUS, ROOT, CommandTest

CAFE = ROOT / "examples/cafe"
PRINT_CHAIRS = """!go. +!go <- seating.open(r, "room.toml");
                  for (seating.chair(r, T, C, P, _)) { .print(T, " ", C, " ", P) }."""
ROOM = """version = 1
size = [8, 6]
entrance = [0, 3]
[table."Fenêtre"]
position = [2, 2]
chair.left = [1, 2]
"""
WORLD = """version = 1
[classes]
guest = { is = "actor", speed = 1 }
table = { is = "container" }
chair = { is = "place" }
[[objects]]
class = "table"
count = 2
along = [[3, -2], [8, -2]]
[[objects]]
class = "chair"
count = 2
around = "table"
radius = 0.8
[[objects]]
class = "guest"
count = 2
along = [[0, 0], [1, 0]]
"""
WORLD_GUEST = """
{include("conatus/seating.asl")}
chairs(Table, Chairs)
   :- .findall(chair(C, P), world.instance(chair, C) & world.property(C, of, Table)
                            & world.position(C, P), Chairs).
!visit.
+!visit
   <- .findall(table(T, [position(P) | Chairs]),
               world.instance(table, T) & world.position(T, P) & chairs(T, Chairs), Tables);
      seating.open(hall, [corner(0, -4), size(10, 4), entrance(0, 0) | Tables]);
      !seating::find_seat(hall, pair, [guest1, guest2]);
      ?seating::seat(Table, Chair);
      world.holder(Chair, Holder);
      .print(Holder, " at ", Table).
seating::position(Point) :- .my_name(Me) & world.position(Me, Point).
+!seating::walk(Table, _) <- world::go(Table).
+!seating::sit(Chair, _) <- world::reserve(Chair); world::go(Chair); world::sit(Chair).
"""


class Seating(CommandTest):
    def trace(self, project, *flags):
        result = self.conatus("run", project, "--strict", "--clock=virtual", "--seed=3",
                              "--trace", "trace.jsonl", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        lines = (self.folder / "trace.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]

    def test_a_short_reproduction_meets_every_requirement(self):
        result = subprocess.run([sys.executable, "-B", CAFE / "reproduce.py", CONATUS, "--quick"],
                                capture_output=True, encoding="utf-8", timeout=200, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_threads_change_nothing(self):
        flags = ("--set", "experiment=rush", "--set", "count=30", "--set", "beta=0.2",
                 "--trace-skip", "goal")
        self.assertEqual(self.trace(CAFE / "study", *flags, "--threads=1"),
                         self.trace(CAFE / "study", *flags, "--threads=4"))

    def test_proposals_and_answers_are_messages(self):
        messages = [event for event in self.trace(CAFE / "study", "--set", "experiment=groups")
                    if event["kind"] == "message" and event["agent"] != event["to"]
                    and "ballot(3," in event["content"]]
        self.assertEqual([(each["agent"], each["to"], each["content"]) for each in messages], [
            ("p3_1", "p3_2", "seating::proposal(ballot(3,p3_1,1,242),t5)"),
            ("p3_2", "p3_1", "seating::answer(ballot(3,p3_1,1,242),t5,p3_2,yes)")])

    def test_every_guest_of_the_cafe_sits_or_gives_up(self):
        events = self.trace(CAFE, "--set", "parties=30", "--set", "interval=5")
        entered = sorted(event["agent"] for event in events if event["kind"] == "room_entered")
        outcomes = [event for event in events if event["kind"] == "print"
                    and event["text"].startswith(("sits on", "gives up"))]
        self.assertEqual(sorted(event["agent"] for event in outcomes), entered)
        self.assertEqual({event["text"][:4] for event in outcomes}, {"sits", "give"})

    def test_the_semantic_layer_may_supply_the_room_and_the_bodies(self):
        self.write("hall.toml", WORLD)
        self.write("guest.asl", WORLD_GUEST)
        self.write("hall.mas2j", 'MAS hall { environment: world("hall.toml") agents: guest #2; }')
        result = self.conatus("run", "hall.mas2j", "--strict", "--clock=virtual")
        self.assertEqual((sorted(result.stdout.splitlines()), result.returncode),
                         (["[guest1] guest1 at table2", "[guest2] guest2 at table2"], 0),
                         result.stderr)

    def test_a_room_may_be_saved_as_windows_does(self):
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "room.toml").write_bytes(ROOM.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.run_source(PRINT_CHAIRS).stdout, "[a] Fenêtre left [1,2]\n")
