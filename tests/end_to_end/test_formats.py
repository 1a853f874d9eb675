"""Files that were written for a released conatus still open whole."""

import json
import re
import shutil

from samples import OPENINGS, SAMPLES, SampleTest


class Formats(SampleTest):
    def test_a_world(self):
        self.assertEqual(self.printed("""
            .findall([S, P], world.instance(stool, S) & world.position(S, [X, Y]) &
                             P = [math.round(X * 10), math.round(Y * 10)], Stools); .print(Stools);
            .findall(C, world.class(bob, C), Classes); .print(Classes);
            for (.member([O, K], [[bob, speed], [bob, shifts], [perch2, of], [machine, slots]])) {
                world.property(O, K, V); .print(V) };
            for (.member([R, A], [[friend, bob], [member, bob], [knows, bob], [team, guest2]])) {
                .findall(B, world.related(R, A, B), Others); .print(Others) };
            world.position(spare, Spare); .print(Spare, " ", world.count(guest));
            world.route([2, 0], [5, 0], Route); .print(.length(Route));
            go([0, 2.6]); .print(conatus.seconds)"""), [
            "[[stool1,[70,60]],[stool2,[50,60]],[stool3,[110,60]],[stool4,[90,60]],"
            "[perch1,[5,20]],[perch2,[15,20]]]", "[barista,person,staff,actor]",
            "1.25", "[1,2]", "machine", "2", "[ann]", "[guild]", "[ann,guest1]", "[red]",
            "[6,6] 3", "4", "2.25"])

    def test_a_world_of_version_2(self):
        staff = "".join(f'{name} "conatus/worker.asl" {count}; ' for name, count in (
            ("chef", ""), ("cook", "#2"), ("runner", "#2"), ("porter", "")))
        self.write("m.mas2j",
                   f'MAS m {{ environment: world("world/version2.toml") agents: {staff}}}')
        report = self.conatus("run", "m.mas2j", "--clock=virtual", "--strict").stderr
        for kind in ("soup", "roast", "washing_up"):
            self.assertIn(f"metric {kind}_jobs_done = 2\n", report)

    def test_a_room(self):
        head = (SAMPLES / "seating/version1.toml").read_text("utf-8").split("[table")[0]
        settings = re.findall(r"^(\w+) = (.*)", head, re.M)[1:]
        printed = self.printed(OPENINGS["seating/version1.toml"] + f""";
            for (.member(K, [{", ".join(key for key, _ in settings)}])) {{
                seating.setting(cafe, K, V); .print(V) }};
            seating.table(cafe, t1, _, Features, _); .print(Features);
            for (seating.chair(cafe, _, Chair, At, _)) {{ .print(Chair, At) }}""")
        self.assertEqual(printed, [re.sub('[ "]', "", value) for _, value in settings] +
                         ["[0.25,0.5,0.75,0]", "t1_1[2.5,7]", "t1_2[1.5,7]", "stool[13,1.4]"])

    def test_a_profile_and_its_repertoire(self):
        self.assertEqual(self.printed(OPENINGS["posture/profile_version1.toml"] + """;
            .wait(2000); posture.attitude(A, S); posture.shows(bob, close, Close);
            .printf("%.3f %.3f %.3f", A, S, Close);
            posture.skeleton(Heading, [_, Arm, _]); .print(Heading, " ", Arm)"""), [
            "0.316 -0.158 0.632",
            "15 joint(name(left_arm),parent(root),offset([0.2,0.5,0]),bone([0,0,0]))"])

    def test_recordings_a_clone_and_a_table(self):
        printed = self.printed("""
            navigation.load("navigation/recordings.csv", Recorded);
            navigation.configure(Recorded, [step_limit(3), round_runs(1)], Made);
            navigation.load("navigation/clone_version1.toml", Stored);
            for (navigation.property(Stored, P) & not navigation.property(Made, P)) { .print(P) };
            navigation.property(Stored, samples(N)); .print(N);
            navigation.decide(Stored, [1, 0, 90], [0, 0, 0], [], start, Step);
            Step = step(Action, _, _, _); .print(Action);
            knn.load("navigation/table.csv", [linear(size), angular(wind), categorical(colour)],
                     label, Table);
            knn.vote(Table, [8, 80, blue], 1, Label); .print(Label)""")
        self.assertEqual(printed, ['source("recordings.csv")', "3", "left", "high"])

    def test_a_saved_agent(self):
        result = self.conatus("run", "agent/version1.asl", "--strict")
        self.assertEqual((result.stdout, result.stderr), ("[version1] Ann Lee C:\\\n", ""))

    def test_what_a_peer_says(self):
        self.write("peer.mas2j", """MAS m { agents: a; environment:
            process(["sh", "-c", "cat protocol/version1.jsonl; cat >/dev/null"]) }""")
        self.write("a.asl", """!go.
            +!go : at(1, S, L)[near] & room::~lit & not gone(_)
               <- take(N); .print(S, L, N); take(_).
            -!go[env_failure_reason(Why)] <- .print(Why, " at ", conatus.seconds).""")
        result = self.conatus("run", "peer.mas2j", "--clock=virtual")
        self.assertEqual((result.stdout, result.returncode),
                         ("[environment] ring\n[a] a[2.5]3\n[a] empty at 0.5\n", 3))
        self.assertIn("metric rings = 1\n", result.stderr)

    def test_newer_recordings_are_refused(self):
        text = (SAMPLES / "navigation/recordings.csv").read_text("utf-8")
        for version, outcome in [(1, "^read$"), (2, "r.csv:1: version 2 is from a newer conatus")]:
            self.write("r.csv", f"conatus recordings, version {version}\n{text}")
            self.assertRegex(self.printed('navigation.load("r.csv", _); .print(read)')[0], outcome)

    def test_a_report_of_check_keeps_its_fields(self):
        def without_wording(entry):
            return {key: type(value) if key in ("message", "help", "notes") else value
                    for key, value in entry.items()}

        self.write("alone/a.asl", '!gret(ann).\n+!greet(Who) <- .print("hello ", Who).\n')
        report = self.conatus("check", "--json", "alone/a.asl").stdout.replace("alone/", "")
        self.assertEqual(*(json.loads(text, object_hook=without_wording) for text in
                           (report, (SAMPLES / "check/version1.json").read_text("utf-8"))))

    def test_a_newer_version_is_refused_before_its_new_keys(self):
        for name, opening in {**OPENINGS, "world/version1.toml": "true"}.items():
            with self.subTest(name):
                newest = 2 if name.startswith("world") else 1
                self.changed(name, "version = 1", f"novelty = 1\nversion = {newest + 1}")
                result = self.run_bob(f"!go. +!go <- {opening}.")
                self.assertRegex(result.stderr, name.split("/")[1] +
                                 rf":\d: version {newest + 1} is from a newer conatus; "
                                 f"this one reads up to {newest}")
                shutil.copy(SAMPLES / name, self.folder / name)
