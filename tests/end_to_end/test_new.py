import os
import subprocess
import unittest
from pathlib import Path

from reference import entries, run_example
from support import BUILD, CONATUS, HAS_JAVA, CommandTest


class New(CommandTest):
    def new(self, *arguments):
        result = self.conatus("new", *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refusal(self, *arguments):
        before = self.contents()
        result = self.conatus("new", *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertEqual(self.contents(), before)
        return result.stderr

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def follow(self, advice, **variables):
        """Types what `conatus new` said to, and gives what that printed."""
        variables["PATH"] = f"{Path(CONATUS).parent}:{os.environ['PATH']}"
        result = subprocess.run(["sh", "-ec", advice.split("Next:\n")[1]], cwd=self.folder,
                                env={**os.environ, **variables}, capture_output=True,
                                encoding="utf-8", timeout=600, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def check_sound(self, folder, printed, tests):
        run = self.conatus("run", folder, "--strict", "--clock", "virtual")
        self.assertEqual((run.stdout, run.stderr, run.returncode), (printed, "", 0))
        check = self.conatus("check", "--strict", folder)
        self.assertEqual(check.returncode, 0, check.stdout + check.stderr)
        test = self.conatus("test", folder)
        self.assertEqual(test.returncode, 0, test.stdout + test.stderr)
        self.assertIn(f"{tests} passed", test.stdout + test.stderr)

    def test_the_default_template(self):
        self.assertEqual(self.new("shop"), "Made in shop:\n"
                                           "  shop.mas2j\n"
                                           "  src/agt/customer.asl\n"
                                           "  src/agt/seller.asl\n"
                                           "  tests/test_seller.asl\n\n"
                                           "Next:\n"
                                           "  cd shop\n"
                                           "  conatus run .\n"
                                           "  conatus check .\n"
                                           "  conatus test .\n")
        self.check_sound("shop", "[customer] bought tea for 3\n"
                                 "[customer] there is no cake left\n", tests=2)

    def test_the_world_template(self):
        self.follow(self.new("kiosk", "--template", "world"))
        self.check_sound("kiosk", "[ann] a coffee, please\n"
                                  "[bob] one coffee, coming up\n"
                                  "[ann] that was good\n", tests=2)

    def test_the_venue_template(self):
        printed = self.follow(self.new("cycles", "--template", "venue"))
        for number in (1, 2, 3):
            self.assertIn(f"[bob] bicycle {number} is mended\n", printed)
        self.assertIn("2 passed", printed)

    @unittest.skipUnless(HAS_JAVA, "it was built without a JDK")
    def test_the_java_template(self):
        self.new("cafe", "--template", "java")
        self.check_sound("cafe", "[waiter] the till holds 20\n[waiter] the till holds 68\n",
                         tests=2)

    def test_the_plugin_template_builds_against_an_installation(self):
        prefix = self.folder / "prefix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], capture_output=True,
                       check=True)
        self.follow(self.new("my bar", "--template", "plugin"), CMAKE_PREFIX_PATH=str(prefix))
        self.check_sound("my bar", "[waiter] a tip of 8, in the coins [5,2,1]\n", tests=2)
        plugin = "my bar/build/libactions.so"
        found = entries(self.conatus("doc", "shop", "--markdown", "--plugin", plugin).stdout)
        self.assertEqual([name for name, _ in found], ["shop.coin", "shop.tip"])
        for name, example in found:
            run_example(self, name, example, f'plugins: "../{plugin}";')

    def test_any_name_gives_a_project_that_runs(self):
        for name, project in (("My Shop!", "my_shop"), ("3rd", "project_3rd"), ("日本", "project"),
                              ("classpath", "project_classpath"), ("agents", "agents"),
                              ("a/b/c/", "c"), ("it's $(here)", "it_s_here"), ("-x", "x"),
                              ("x.mas2j", "x_mas2j"), ("n" * 255, "n" * 64)):
            with self.subTest(name):
                self.assertIn("bought tea", self.follow(self.new("--", name)))
                self.assertTrue((self.folder / name / f"{project}.mas2j").is_file())

    def test_an_empty_folder_is_used(self):
        self.assertNotIn("cd ", self.new("."))
        self.assertEqual(len(list(self.folder.glob("*.mas2j"))), 1)

    def test_nothing_is_overwritten(self):
        self.write("shop/src/agt/seller.asl", "mine.")
        self.write("notes", "mine")
        (self.folder / "link").symlink_to("nowhere")
        for name in ("shop", "notes", "link", ".", "new/.."):
            with self.subTest(name):
                self.assertIn(f"{name} already exists", self.refusal(name))

    def test_what_cannot_be_made_is_refused_and_leaves_nothing(self):
        self.write("notes", "mine")
        self.assertIn("cannot make notes", self.refusal("notes/shop"))
        self.assertIn("File name too long", self.refusal("a/b/" + "n" * 300))
        self.assertIn("expected a folder's name", self.refusal(""))
        self.assertIn("expected a folder's name", self.refusal("a\nb"))
        self.assertIn("name is required", self.refusal())
        self.assertIn("expected one of agents, java, plugin, venue, world, but got wrld",
                      self.refusal("shop", "--template", "wrld"))
