"""No argument or data file makes a library crash, hang or take all the memory."""

import re

from abuse import check_every_action
from samples import OPENINGS, SAMPLES, SampleTest

WORLD = "world/version1.toml"
ROOM = "seating/version1.toml"
PROFILE = "posture/profile_version1.toml"
REPERTOIRE = "posture/repertoire_version1.toml"
CLONE = "navigation/clone_version1.toml"
# What a plan does with each file.
USES = {
    WORLD: """order(coffee, O); claim(_); chat(ann); go([5, 0]); world.noise(bob, _);
              _ = world.order_time(barista, stool); meet(ann, 1)""",
    ROOM: """seating.open(Count, File); seating.party.enter(Count, p, [bob], []);
             seating.party.ranking(_); seating.party.threshold(1, _); seating.party.leave(_, _)""",
    PROFILE: "posture.load(File); .wait(20000); posture.joints(_)",
    CLONE: "navigation.load(File, C); navigation.evaluate(C, [], _); navigation.quantise(C, _)",
}
ABSURD = ("0", "-1", "1e-300", "1e9", "1.7e308", "inf", "nan")


def spoilt(name, values=ABSURD):
    """The sample, with each of its numbers in turn replaced by each value."""
    text = (SAMPLES / name).read_text("utf-8")
    for number in re.finditer(r"(?<=[ \[])-?[\d.]+", text):
        for value in values:
            yield text[:number.start()] + value + text[number.end():]


def lines(form, count):
    return "".join(form.format(number, number + 1) + "\n" for number in range(count))


class Arguments(SampleTest):
    def test_no_action_is_overcome(self):
        check_every_action(self, items=5000)

    def test_no_body_comes_of_a_wrong_class(self):
        self.write("ghost.asl", """!go. +!go <- for (.member(Bad, [0, _, "", [], f(1), stool, no]))
            { !be(Bad) }; !be(guest). +!be(Class) <- become(Class); .print(Class). -!be(_).""")
        self.assertEqual(self.printed('.create_agent(ghost, "ghost.asl")'), ["[ghost] guest"])

    def test_long_work_ends_at_the_limit_on_steps(self):
        self.changed(WORLD, 'count = 2\nalong', 'count = 5000\nalong')
        self.changed(PROFILE, "time_constant = 2", "time_constant = 1e15")
        endless = f"""navigation.load("{CLONE}", C); navigation.configure(C,
                      [step_limit(1e5), round_runs(1e4), goal(0)], Endless); """
        for body in (endless + "navigation.evaluate(Endless, [], _)",
                     endless + "navigation.generalise(Endless, 100, _)",
                     "_ = world.order_time(barista, stool)",
                     OPENINGS[PROFILE] + "; .wait(1e12); posture.attitude(_, _)"):
            with self.subTest(body):
                self.assertRegex(self.printed(body, "--limit=steps=1e6")[0], "^over_limit.*steps=")

    def test_a_posture_is_found_at_once_after_thirty_years(self):
        self.changed(PROFILE, "interval = [4, 8]\nfade = 0.5", "interval = [0.1, 0.1]\nfade = 0")
        self.assertEqual(self.printed(OPENINGS[PROFILE] + """; .wait(1e12); posture.joints(Joints);
                                                          .print(.length(Joints))"""), ["3"])

    def test_too_many_of_anything_are_refused(self):
        for item, call, refusal in (
            ("linear(x)", 'knn.load("navigation/table.csv", Many, label, _)', "1000 columns"),
            ("table(t(N), [position(0, 0), seats(1)])",
             "seating.open(r, [size(1, 1), entrance(0, 0) | Many])", "10000 tables"),
            ("table(t(N), [position(0, 0), seats(1000)])",
             "seating.open(r, [size(1, 1), entrance(0, 0) | Many])", "100000 chairs"),
            ("ann", OPENINGS[ROOM] + "; seating.party.enter(cafe, p, Many, [])", "1000 members"),
        ):
            self.assertIn(refusal,
                          self.printed(f".findall({item}, .range(N, 0, 10000), Many); {call}")[0])


class Files(SampleTest):
    def test_absurd_numbers_are_refused_or_survived(self):
        for name in (ROOM, PROFILE, REPERTOIRE, CLONE):
            for count, text in enumerate(spoilt(name)):
                if name == REPERTOIRE:
                    self.write(f"r{count}.toml", text)
                    text = f"version = 1\nrepertoire = 'r{count}.toml'\nsliders.liking = 1"
                self.write(f"{count}.toml", text)
            result = self.run_bob(f"""!go.
                +!go <- for (.range(N, 0, {count})) {{ .concat("", N, ".toml", F); !use(N, F) }}.
                +!use(Count, File) <- {USES.get(name, USES[PROFILE])}; .print(used).
                -!use(_, _)[error_msg(Message)] <- .print(Message).""")
            outcomes = result.stdout.splitlines()
            self.assertEqual((result.returncode, len(outcomes)), (0, count + 1), result.stderr)
            self.assertIn("[bob] used", outcomes)
            self.assertEqual([each for each in outcomes
                              if not re.search(r"^\[bob] used|\d\.toml:\d+: ", each)], [])

    def test_absurd_worlds_are_refused_or_survived(self):
        statuses = set()
        for text in spoilt(WORLD, ("0", "1e-300", "1.7e308")):
            self.write(WORLD, text)
            result = self.run_bob(f"!go. +!go <- {USES[WORLD]}. -!go.")
            statuses.add(result.returncode)
            self.assertRegex(result.stderr, r"\A\Z" if result.returncode == 0 else r"toml:\d+: ")
        self.assertEqual(statuses, {0, 2})

    def test_a_world_that_would_take_for_ever_is_refused(self):
        for text, refusal in (
            ("classes = { a = { is = 'b' }, b = { is = 'a' } }", "inherit in a cycle"),
            ("classes.a = { is = 'actor', speed = 0 }", "speed needs a number"),
            ("settings.room = [[0, 0], [1e9, 1e9]]", "room needs a number"),
            ("settings.step = 1e-12", "step needs a number from 0.001"),
            ("[classes]\n" + lines("c{} = {{}}", 10_001), "may have 10000 entries"),
            ("[classes]\nc5000 = {}\n" + lines("c{}.is = 'c{}'", 5000), "may have 100 ancestors"),
            ("[classes.a.properties]\n" + lines("p{} = 1", 251), "may have 250 entries"),
        ):
            self.write(WORLD, "version = 1\n" + text)
            result = self.run_bob("")
            self.assertEqual(result.returncode, 2)
            self.assertIn(refusal, result.stderr)

    def test_a_repertoire_of_too_many_joints_is_refused(self):
        self.changed(REPERTOIRE, "[joints]\n", "[joints]\n" + lines("j{} = {{}}", 1000))
        self.assertIn("joints may have 1000 entries", self.printed(OPENINGS[PROFILE])[0])
