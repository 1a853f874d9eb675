import shutil

from support import BUILD, CommandTest


class Plugins(CommandTest):
    def refusal(self, sections, *flags):
        self.write("a.asl", "")
        self.write("m.mas2j", f"MAS m {{ {sections} agents: a; }}")
        result = self.conatus("run", ".", *flags)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_a_project_names_one_beside_itself(self):
        self.write("p q/a.asl", "!g. +!g <- .print(tavern.with_tax(4)).")
        self.write("p q/m.mas2j", 'MAS m { plugins: "mine.so"; agents: a; }')
        shutil.copy(BUILD / "lib/libtavern.so", self.folder / "p q/mine.so")
        self.assertEqual(self.conatus("run", "p q").stdout, "[a] 5\n")

    def test_one_may_be_written_in_c(self):
        self.write("a.asl", "!g. +!g <- .findall(D, dice.face(3, D), L); .print(L, dice.sum(L)).")
        result = self.conatus("run", "a.asl", "--plugin", BUILD / "lib/libdice.so")
        self.assertEqual(result.stdout, "[a] [1,2,3]6\n")

    def test_each_way_of_being_wrong_is_named(self):
        self.write("text.so", "not a library")
        for path, reason in (("none.so", "there is no such file"), ("text.so", "too short"),
                             (BUILD / "lib/libconatus.so", "no entry point"),
                             (BUILD / "lib/libplugin_1.so", "rebuild it with these headers"),
                             (BUILD / "lib/libplugin_9999.so", "plugin version 9999, but")):
            self.assertIn(reason, self.refusal("", "--plugin", path))
        self.assertIn("m.mas2j:1:18: error: cannot load", self.refusal('plugins: "none.so";'))

    def test_an_environment_is_checked_where_it_is_named(self):
        plugin = ("--plugin", BUILD / "lib/libgrid.so")
        self.assertIn("did you mean grid?", self.refusal("environment: gird", *plugin))
        self.assertIn("m.mas2j:1:22: error: grid needs a whole number",
                      self.refusal("environment: grid(2, wide)", *plugin))
        self.assertIn("no parameter named dirt", self.refusal("environment: grid(2, 2)", *plugin))

    def test_only_a_declared_parameter_can_be_set_and_only_to_its_kind(self):
        declared = "parameters: speed = 2; loud = true;"
        for setting, reason in (("sped=1", "did you mean speed?"), ("speed", "NAME=VALUE"),
                                ("speed=fast", "like 2"), ("loud=yes", "true or false")):
            self.assertIn(reason, self.refusal(declared, "--set", setting))
