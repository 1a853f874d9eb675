import re

from pages import read
from reference import entries, run_example
from support import BUILD, ROOT, CommandTest


class Reference(CommandTest):
    def test_the_page_is_up_to_date(self):
        self.assertEqual((ROOT / "docs/actions.md").read_text(encoding="utf-8"),
                         self.conatus("doc", "--markdown").stdout,
                         "run: conatus doc --markdown > docs/actions.md")

    def test_every_action_and_function_has_an_example_that_uses_it(self):
        page = self.conatus("doc", "--markdown").stdout.partition("\n## Environments")[0]
        self.assertIn(".send", dict(entries(page)))
        self.assertEqual(len(entries(page)), page.count("\n### "))
        self.assertEqual([name for name, example in entries(page)
                          if not re.search(rf"{re.escape(name)}\b", example)], [])

    def test_every_environment_names_a_page_whose_example_uses_it(self):
        page = self.conatus("doc", "--markdown").stdout.partition("\n## Environments")[2]
        self.assertIn("listen", dict(entries(page)))
        for entry in page.split("\n### `")[1:]:
            name = entry.partition("(")[0]
            with self.subTest(name):
                named = re.findall(r"(docs/\w+\.md) has an example", " ".join(entry.split()))
                # test_manual.py runs these.
                lines = [line for path in named for block in read(ROOT / path).blocks
                         if block.language == "mas2j" and not block.marks for line in block.lines]
                self.assertIn(f"environment: {name}(", "\n".join(lines))

    def test_each_example_prints_what_it_shows(self):
        page = self.conatus("doc", "--markdown").stdout
        examples = [(name, example) for name, example in entries(page) if example]
        self.assertEqual(len(examples), page.count("```agentspeak"))
        self.assertGreater(len(examples), 150)
        self.conatus("new", "room", "--template", "world")
        self.conatus("new", "shop", "--template", "venue")
        for number, (name, example) in enumerate(examples):
            with self.subTest(name):
                in_room = name.startswith(("world.", "social."))
                folder = "shop" if name == "world.room" or "world::post" in example else "room"
                run_example(self, f"example{number}", example,
                            f'environment: world("../{folder}/world.toml")' if in_room else "")


class Doc(CommandTest):
    def doc(self, *arguments):
        result = self.conatus("doc", *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refusal(self, *arguments):
        result = self.conatus("doc", *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_an_action_has_its_signature_summary_and_example(self):
        self.assertEqual(self.doc(".sort"), ".sort(+List, ?Sorted)\n"
                                            "  Sorts a list, keeping repeats.\n\n"
                                            "    .sort([c, 2, a, 2], Sorted); .print(Sorted)\n"
                                            "    // prints: [2,2,a,c]\n")
        self.assertTrue(self.doc(".send").startswith(".send(+Receiver, +Performative, +Content"))

    def test_an_entry_lists_the_values_that_an_argument_takes(self):
        performatives = ("tell untell achieve unachieve signal askOne askAll "
                         "tellHow untellHow askHow")
        for name, values in [
                (".send", performatives), (".broadcast", performatives),
                (".type", "number atom literal string list set map queue structure rule plan "
                          "ground free"),
                (".suspended", "suspend_ia waiting_ask act wait_goal_condition"),
                ("posture.shows", "close distant space_filling shrinking relaxation nervousness"),
                ("world.order", "placed taken reserved running carried served"),
                ("listen", "free_running timeout(Milliseconds) host(Name)")]:
            text = self.doc(name)
            self.assertEqual([each for each in values.split() if f"`{each}`" not in text], [], name)
        self.assertIn("\n  - `achieve` posts a goal", self.doc(".send"))
        self.assertNotIn("askAll", self.doc())

    def test_every_setting_of_a_model_is_listed(self):
        self.write("a.asl", f"""!list. +!list
            <- navigation.load("{ROOT}/examples/clones/recordings/synthetic_arc.csv", Clone);
               for (navigation.property(Clone, P) & P =.. [_, Name, _, _]) {{ .print(Name) }}.""")
        names = self.conatus("run", "a.asl").stdout.replace("[a]", "").split()
        self.assertIn("guards", names)
        text = self.doc("navigation.configure") + self.doc("navigation.property")
        self.assertEqual([name for name in names if f"`{name}" not in text], [])

    def test_the_first_dot_may_be_left_out(self):
        self.assertEqual(self.doc("send"), self.doc(".send"))

    def test_a_name_may_be_an_action_and_a_function(self):
        text = self.doc(".length")
        self.assertTrue(text.startswith(".length(+Whole, ?Length)\n  A list"))
        self.assertIn("\n.length(+Whole)\n  A function. ", text)

    def test_a_family_or_everything_is_listed(self):
        def names(*arguments):
            return [line.split()[0] for line in self.doc(*arguments).splitlines()]

        self.assertEqual(names("knn"), ["knn.load", "knn.nearest", "knn.table", "knn.vote"])
        self.assertEqual(names("map"), names(".map."))
        self.assertLessEqual({".send", ".map.put", "math.abs", "knn.vote", "process"}, set(names()))

    def test_a_private_action_is_shown_only_if_it_is_asked_for(self):
        for arguments in ([], ["--markdown"], ["seating"]):
            self.assertIn("seating.rank", self.doc(*arguments))
            self.assertNotIn("seating.party", self.doc(*arguments))
        self.assertIn("\nseating.party.enter ", self.doc("seating.party"))
        self.assertRegex(self.doc("seating.party.settle"), r"^seating\.party\.settle\n  Private\. ")

    def test_operations_and_the_worlds_vocabulary_have_help(self):
        self.assertRegex(self.doc("focus"), r"^focus\(.*\)\n  An operation\. \w")
        self.assertEqual(self.doc("occupy"), "world::occupy(Resource)\n  An action of the world. "
                                             "Makes the actor the resource's user.\n")
        self.assertIn("\n  A percept. ", self.doc("world::holding"))
        self.assertRegex(self.doc("world"), r"(?s)\nworld\.near .*\nworld::go ")

    def test_a_wrong_name_gets_a_suggestion(self):
        self.assertEqual(self.refusal(".sned"), "error: there is no action or function named .sned"
                                                "\n  help: did you mean .send?\n")
        self.assertIn("did you mean .broadcast?", self.refusal("brodcast"))
        self.assertIn("did you mean math.sqrt?", self.refusal("math.sqr"))
        self.assertIn("--plugin adds a plugin's", self.refusal("tavern.with_tax"))

    def test_a_plugin_brings_its_help(self):
        self.assertRegex(self.doc("tavern.with_tax", "--plugin", BUILD / "lib/libtavern.so"),
                         r"^tavern\.with_tax\(\+\w+\)\n  A function\. \w")
        self.assertIn("\n  An environment. ",
                      self.doc("grid", "--plugin", BUILD / "lib/libgrid.so"))
        self.assertIn("there is no such file", self.refusal(".send", "--plugin", "none.so"))
