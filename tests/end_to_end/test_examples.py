import subprocess

from support import BUILD, ROOT, CommandTest


class Examples(CommandTest):
    def test_each_prints_what_it_should(self):
        self.check_projects(ROOT / "examples", 4)

    def test_the_plugin_has_each_kind_of_action(self):
        result = self.conatus("run", ROOT / "examples/plugin", "--strict", "--clock=virtual",
                              "--plugin", BUILD / "lib/libtavern.so")
        self.assertEqual(result.stdout.splitlines(), ["[guest] " + line for line in (
            "sits by the door", "sips while the kitchen works", "sips while the kitchen works",
            "eats hot(stew)", "gets no pie: we only have stew", "pays 20 and tips 2")])
        self.assertEqual((result.returncode, result.stderr), (0, "metric tab_of_guest = 20\n"))

    def test_the_robots_clean_every_cell_once(self):
        for seed in range(20):
            result = self.conatus("run", ROOT / "examples/cleaning", "--strict", "--clock=virtual",
                                  f"--seed={seed}", "--set", "dirt=9", "--until=1h",
                                  "--plugin", BUILD / "lib/libgrid.so")
            cells = [line.split()[2] for line in result.stdout.splitlines() if "cleaned" in line]
            self.assertEqual((len(cells), len(set(cells))), (9, 9))
            self.assertEqual(result.stdout.count("all clean"), 2)
            self.assertEqual((result.returncode, result.stderr), (0, "metric dirt_left = 0\n"))

    def test_the_hosts(self):
        for name, expected in (
            ("game_loop", "guard: halt, thief!\nthe thief is caught at 3\n"),
            ("c_host", "".join(f"thermostat: heating from {degrees}\n" for degrees in (15, 17, 19))
             + "Degrees = 20\n"),
        ):
            result = subprocess.run([BUILD / "bin" / name], capture_output=True, text=True,
                                    timeout=200, check=True)
            self.assertEqual((result.stdout, result.stderr), (expected, ""))
