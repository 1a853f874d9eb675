from abuse import check_every_action
from samples import SampleTest


class Excess(SampleTest):
    def test_no_action_is_overcome_by_a_million_items(self):
        check_every_action(self, items=1_000_000)

    def test_a_short_world_file_cannot_ask_for_all_the_memory(self):
        crowd = "version = 1\n[[objects]]\nclass = 'actor'\noutside = true\n"
        for text, refusal in (
            ("count = 2000\n" + "[[relations]]\nname = 'r'\namong = 'actor'\n" * 50, "pairs"),
            ("count = 1e6\n" + "".join(f"properties.p{n} = 1\n" for n in range(250)), "properties"),
        ):
            self.write("world/version1.toml", crowd + text)
            self.assertIn(f"000 {refusal} in all", self.run_bob("").stderr)
