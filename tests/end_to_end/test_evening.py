import shutil

from support import ROOT, CommandTest

# A file in the project takes the place of the built-in library of its name.
WITHOUT = {
    "seating": """+!seating::find_seat(_, _, Members)
        : .my_name(Me) & .nth(N, Members, Me) & .concat(chair, 3 - N, Text)
          & .term2string(Chair, Text)
        <- !seating::sit(Chair, _); +seating::seat(table1, Chair). +!seating::leave.""",
    "social": "+!social::auction(_, _, _, outcome(performance, Me, none)) <- .my_name(Me).",
    "navigation": "+!navigation::approach(Friend) <- world::go(Friend, 1).",
    "posture": "+!posture::converse(_). +!posture::leave.",
}


class Evening(CommandTest):
    def trace(self, project, seed):
        result = self.conatus("run", project, "--clock=virtual", f"--seed={seed}", "--strict",
                              "--trace=t.jsonl", "--trace-skip=goal,action,message")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return self.json_lines("t.jsonl")

    def test_all_four_models_play_their_part(self):
        for seed in range(8):
            events = self.trace(ROOT / "examples/evening", seed)

            def of_kind(kind):
                return [each for each in events if each["kind"] == kind]

            self.assertEqual(len({each["table"] for each in of_kind("chair_taken")}), 1)
            self.assertEqual((len(of_kind("chair_taken")), len(of_kind("auction"))), (3, 6))
            self.assertEqual([each["outcome"] for each in of_kind("approach_ended")], ["arrived"])
            shown = {each["agent"]: each["dominant"] for each in of_kind("posture")}
            self.assertEqual((shown["ann"], shown["dee"]), ("close", "close"))
            self.assertLessEqual({"sees that cy is distant", "sees that ann is close"},
                                 {each["text"] for each in of_kind("print")})

    def test_taking_any_model_out_changes_what_the_others_do(self):
        def story(project):
            return [each for seed in range(3) for each in self.trace(project, seed)
                    if each["kind"] in ("world", "print")]

        whole = story(ROOT / "examples/evening")
        shutil.copytree(ROOT / "examples/clones", self.folder / "clones")
        for model, stub in WITHOUT.items():
            with self.subTest(model):
                shutil.copytree(ROOT / "examples/evening", self.folder / model)
                self.assertEqual(story(self.folder / model), whole)
                self.write(f"{model}/conatus/{model}.asl", stub)
                self.assertNotEqual(story(self.folder / model), whole)
