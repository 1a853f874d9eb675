import signal
import socket
import subprocess
import sys
import threading

from snapshot_worlds import EXAMPLES, CutTest
from support import BUILD, CONATUS, ROOT
from venues import HELPERS, REPORTER, Replay, script


class Scene(Replay):
    """As the viewer does, it starts a walk where its route starts."""

    def on_walk(self, holds, actor, route, seconds):
        if holds:
            self.on_at(True, actor, *route[0])
        super().on_walk(holds, actor, route, seconds)


class Examples(CutTest):
    def test_each_goes_on_as_if_it_had_not_been_cut(self):
        for name in EXAMPLES:
            self.check_example(name, 1, 4)

    def test_claims_on_a_table_are_still_decided_together(self):
        self.check_cuts(ROOT / "examples/cafe", ["--set=beta=0.2", "--seed=2"], 200, [100])

    def test_random_venues(self):
        for seed in range(3):
            self.check_random_venue(seed, 4)

    def test_the_trace_of_a_restored_run_has_the_whole_scene(self):
        def scene(name):
            run = Scene(self.json_lines(name))
            spots = {actor: run.position(actor, run.end) for actor in run.tracks}
            return (run.radius, run.roots, len(run.pieces), run.open_jobs, run.crews,
                    run.earlier_steps, {actor: (round(spot.real, 5), round(spot.imag, 5))
                                        for actor, spot in spots.items() if spot is not None})

        start = [ROOT / "examples/kitchen", "--clock=virtual", "--seed=1"]
        for moment in (121, 300, 480):
            self.piece(*start, f"--until={moment}s", "--save=s")
            before = scene("piece.jsonl")
            self.assertTrue(before[3])
            self.piece("--restore=s", f"--until={moment}s", "--save=s")
            self.assertEqual(scene("piece.jsonl"), before)

    def test_a_plugin_keeps_its_states_and_objects(self):
        self.write("m.mas2j", "MAS m { parameters: markup = 2; agents: a; }")
        self.write("a.asl", script("""
            tavern.sit(door); tavern.charge(3, _); tavern.pour(Mug); +mug(Mug); tavern.sip(Mug);
            .wait(2000); ?mug(Same); tavern.sip(Same); not tavern.sip(Mug);
            tavern.charge(1, Tab); .findall(S, tavern.free_stool(S), Free); .print(Tab, Free)"""))
        self.piece("m.mas2j", "--plugin", BUILD / "lib/libtavern.so", "--clock=virtual",
                   "--until=1s", "--save=s")
        self.assertEqual(self.piece("--restore=s")[0], ["[a] 8[corner,window]"])


class Models(CutTest):
    def test_they_need_no_file_that_they_have_read(self):
        rows = [f"{row % 37},{'red' if row % 3 else 'blue'},l{row}\n" for row in range(200)]
        files = [self.write("rows.csv", "size,colour,label\n" + "".join(rows))]
        for name, pattern in [("room.toml", "cafe/cafe.toml"), ("walks.csv", "clones/**/*.csv"),
                              ("own.toml", "postures/profiles/ada.toml")]:
            original = min((ROOT / "examples").glob(pattern))
            files.append(self.write(name, original.read_text(encoding="utf-8")))
        self.write("m.mas2j", "MAS m { parameters: beta = 0.2; pattern = leader; agents: a; }")
        self.write("a.asl", script("""
            knn.load("rows.csv", [linear(size), categorical(colour)], label, Table);
            knn.table([angular(way)], [row([350], north(1)), row([90], east)], Compass);
            seating.open(cafe, "room.toml"); seating.configure(cafe, [walking_speed(3)]);
            posture.load("own.toml"); posture.set(liking, 0.5);
            navigation.load("walks.csv", Plain); navigation.configure(Plain, [k(3)], Clone);
            .wait(2000);
            knn.nearest(Table, [7, blue], 5, Near); knn.vote(Compass, [5], 1, Way);
            .print(Near, Way);
            seating.rank(cafe, [], 2, Tables); seating.setting(cafe, walking_speed, Speed);
            .print(Tables, Speed);
            .wait(20000); posture.joints(Joints); .print(Joints);
            .findall(Each, navigation.property(Clone, Each), Properties); .print(Properties);
            navigation.evaluate(Clone, [], Report); .print(Report)"""))
        start = ["m.mas2j", "--clock=virtual", "--seed=1"]
        whole = self.piece(*start)[0]
        self.assertEqual(len(whole), 5)
        self.piece(*start, "--until=1s", "--save=s")
        for each in files:
            each.unlink()
        self.assertEqual(self.piece("--restore=s")[0], whole)
        branch = self.piece("--restore=s", "--seed=2")[0]
        self.assertEqual([one == other for one, other in zip(whole, branch)][:4],
                         [True, True, False, True])


SHOP = """
version = 2
settings = { end_when_done = false }
classes = { clerk = { is = "actor" }, desk = { is = "resource", slots = "$slots" } }
objects = [{ class = "clerk", name = "w", at = [0, 0], speed = "$speed" },
           { class = "desk", count = "$desks", along = [[2, 2], [9, 2]] }]
jobs.form = { steps = [{ name = "fill", time = "$time" }] }
arrivals = [{ job = "form", every = EVERY, count = "$count" }]
"""


class Branches(CutTest):
    def warm_up(self, source=REPORTER, every='"$gap"', until="25s"):
        self.write("w.toml", SHOP.replace("EVERY", every))
        self.write("w.asl", source + HELPERS)
        self.write("m.mas2j", """MAS m { environment: world("w.toml")
            parameters: slots = 1; speed = 1; desks = 2; time = 2; gap = 10; count = 5;
            agents: w; }""")
        self.piece("m.mas2j", "--clock=virtual", "--seed=1", "--until", until, "--save=s")
        (self.folder / "w.toml").unlink()

    def branch(self, *flags):
        return [line.removeprefix("[w] ") for line in self.piece("--restore=s", *flags)[0]]

    def test_times_and_rates_take_effect(self):
        self.warm_up()
        self.assertEqual(self.branch(), ["fill3 32", "fill4 42", "fill5 52"])
        self.assertEqual(self.branch("--set=time=5"), ["fill3 35", "fill4 45", "fill5 55"])
        # The next arrival has its time already.
        self.assertEqual(self.branch("--set=gap=20"), ["fill3 32", "fill4 52", "fill5 72"])
        self.assertEqual(self.branch("--set=count=1"), [])
        self.assertEqual(self.branch("--set=count=6")[-1], "fill6 62")

    def test_an_object_gets_its_new_speed_and_keeps_what_was_set(self):
        self.warm_up(script("set(w, mood, calm); .wait(30000); go([0, -8]); !now; "
                            "?world::property(w, mood, Mood); .print(Mood)"))
        self.assertEqual(self.branch(), ["38", "calm"])
        self.assertEqual(self.branch("--set=speed=4"), ["32", "calm"])

    def test_another_seed_gives_other_arrivals(self):
        self.warm_up(every="{ uniform = [10, 100] }", until="5s")
        self.assertEqual(self.branch("--seed=1"), self.branch())
        self.assertEqual(self.branch("--seed=2"), self.branch("--seed=2"))
        self.assertNotEqual(self.branch("--seed=2"), self.branch())

    def test_another_shape_is_refused(self):
        self.warm_up(until="60s")
        for setting, message in [
                ("desks=3", "setting desks from 2 to 3 changes its floor plan and objects"),
                ("slots=2", "setting slots from 1 to 2 changes its classes"),
                ("count=9", "the arrivals of form had ended")]:
            result = self.conatus("run", "--restore=s", "--set", setting)
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)

    def test_other_relations_are_refused(self):
        self.piece(ROOT / "examples/bar", "--clock=virtual", "--until=5s", "--save=s")
        result = self.conatus("run", "--restore=s", "--set=friendship=0.5")
        self.assertIn("setting friendship from 1 to 0.5 changes its relations", result.stderr)


class ChangingWorlds(CutTest):
    def test_objects_that_come_and_go(self):
        self.printed("""
            version = 2
            classes = { guest = { is = "actor" }, cup = { is = "product" }, table = {}, \
                        oven = { is = "resource" } }
            objects = [{ class = "guest", name = "a", at = [0, 0] }, { class = "cup", at = [0, 0] },
                       { class = "table", at = [3, 0] }]
        """, {"a": script("""
            go([6, 0]); !now; remove(cup); add(oven, [3, 9], Oven); .wait(1000);
            add(cup, [6, 0], [colour(red)], Cup); pick(Cup); move(table, [4, 3]);
            go([3, 12]); !now; !try(occupy(Oven)); remove(table); go([0, -3]); !now;
            .findall(X, world::object(X, _, _, _), All); .print(All, Cup)"""),
              "b": script("become(guest); .wait(3000); enter([3, 6]); go([3, -6]); !now")})
        self.check_cuts("m.mas2j", ["--seed=1"], 60, [1, 3.5, 7, 8, 12, 15, 21, 25, 30], [22])


PEER = """
import json, random, sys, time
def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)
draw = random.Random()
for line in sys.stdin:
    message = json.loads(line)
    kind = message["type"]
    if kind == "stop":
        break
    if kind == "start":
        send("ready", protocol=1, **READY)
        send("alarm", after=2500, tag="bell")
    if kind == "save":
        AT_SAVE
    if kind == "restore":
        version, words, rest = json.loads(message["state"])
        draw.setstate((version, tuple(words), rest))
    if "seed" in message:
        draw.seed(message["seed"])
    if kind in ("alarm", "cancel"):
        send("print", text=f"{kind} at {message['time']}")
    if kind == "act":
        send("succeed", id=message["id"], after=1000,
             result={"name": "roll", "arguments": [draw.randrange(10**6)]})
    send("done")
"""


class Peers(CutTest):
    def project(self, ready="{'saves': True}", options="", environment=None,
                at_save="send('state', state=json.dumps(draw.getstate()))"):
        self.write("peer.py", PEER.replace("READY", ready).replace("AT_SAVE", at_save))
        environment = environment or f'process(["{sys.executable}", "peer.py"], [{options}])'
        self.write("m.mas2j", f"MAS m {{ environment: {environment} agents: a; }}")
        self.write("a.asl", script(
            "for (.range(_, 1, 3)) { roll(N); .print(N) }; roll(_) ||| .wait(500)"))

    def test_its_state_actions_and_alarms_are_kept(self):
        self.project()
        self.check_cuts("m.mas2j", ["--seed=1"], 9, [0.5, 2.2, 3.2])

    def test_a_branch_gives_it_another_seed(self):
        self.project()
        self.piece("m.mas2j", "--clock=virtual", "--seed=1", "--until=0.5s", "--save=s")
        same, branch = self.piece("--restore=s")[0], self.piece("--restore=s", "--seed=2")[0]
        self.assertEqual(same[0], branch[0])
        self.assertNotEqual(same[1], branch[1])

    def test_ctrl_c_waits_for_a_save_that_takes_long(self):
        self.project(at_save="message['time'] and time.sleep(6); "
                             "send('state', state=json.dumps(draw.getstate()))")
        self.write("a.asl", "!go. +!go <- roll(_); .print(rolled); .wait(3600000); .print(late).")
        with subprocess.Popen([CONATUS, "run", "m.mas2j", "--clock=virtual", "--speed=10",
                               "--save=s"], cwd=self.folder, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            process.communicate()
        self.assertIn("[a] late", self.conatus("run", "--restore=s").stdout)

    def test_a_peer_on_a_socket(self):
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        self.project(environment=f"connect({server.getsockname()[1]})")

        def serve():
            for _ in range(3):
                with server.accept()[0] as link:
                    subprocess.run([sys.executable, self.folder / "peer.py"], stdin=link,
                                   stdout=link, check=False)
        threading.Thread(target=serve, daemon=True).start()
        self.check_cuts("m.mas2j", ["--seed=1"], 9, [1.5])

    def test_one_that_cannot_save_is_named(self):
        for settings, message in [
                ({"ready": "{}", "at_save": "sys.exit(3)"}, 'did not say "saves": true'),
                ({"options": "free_running"}, "is free-running"),
                ({"at_save": "pass"}, "answered save with no state"),
                ({"at_save": "send('state', state=[1])"}, "its state must be a string"),
                ({"at_save": "send('alarm', after=1)"}, "only one state and done may answer"),
                ({"at_save": "sys.exit(3)"}, "exited with status 3"),
                ({"at_save": "continue", "options": "timeout(2000)"}, "was not done")]:
            with self.subTest(message):
                self.project(**settings)
                clock = "real" if "free_running" in settings.values() else "virtual"
                result = self.conatus("run", "m.mas2j", "--clock", clock, "--until=0.5s",
                                      "--save=s")
                self.assertNotEqual(result.returncode, 0)
                self.assertIn("peer.py`", result.stderr)
                self.assertIn(message, result.stderr)
                self.assertFalse((self.folder / "s").exists())
