"""Finding a project's Java, compiling it, and refusing what cannot run."""

import os
import shutil
import subprocess

from java_support import JavaTest
from support import BUILD, CONATUS, CommandTest, cap_memory

JAR = BUILD / "lib/conatus/conatus-jason.jar"
CALLER = "!main. +!main <- my.say(X); .print(X)."


class BuildTest(JavaTest):
    def say(self, text):
        return self.action("my.say", f'return un.unifies(args[0], new StringTermImpl("{text}"));')


class Cache(BuildTest):
    def test_it_compiles_only_after_a_change_and_never_writes_in_the_project(self):
        cache = self.folder / ".cache"
        variables = os.environ | {"XDG_CACHE_HOME": str(cache)}

        def compiled():
            return {path: path.stat().st_mtime_ns for path in cache.rglob("*.class")}

        self.say("one")
        self.project(CALLER)
        self.assertEqual(self.printed(env=variables), ["one"])
        first = compiled()
        self.assertEqual(self.printed(env=variables), ["one"])
        self.assertEqual((compiled(), len(first)), (first, 1))
        self.say("two")
        self.assertEqual(self.printed(env=variables), ["two"])
        self.assertEqual(sorted(each.name for each in self.folder.iterdir()),
                         [".cache", "a.asl", "p.mas2j", "src"])

    def test_it_runs_where_no_cache_can_be_made(self):
        self.say("one")
        self.project(CALLER)
        blocked = os.environ | {"XDG_CACHE_HOME": str(self.folder / "a.asl")}
        self.assertEqual(self.printed(env=blocked), ["one"])


class Sources(BuildTest):
    def test_an_error_points_at_its_line(self):
        self.action("my.say", "return missing;")
        self.project(CALLER)
        errors = self.refusal()
        self.assertRegex(errors, r"src/java/my/say.java:3:\d+: error: cannot find symbol: "
                                 r"variable missing, in class my.say\n +3 \| ")
        self.assertNotIn("warning", errors)

    def test_a_leftover_that_does_not_compile_is_left_out(self):
        self.say("one")
        self.write("old/Draft.java", "class Draft { int x = ; }")
        self.project(CALLER)
        result = self.conatus("run", ".")
        self.assertEqual((result.stdout, result.returncode), ("[a] one\n", 0))
        self.assertIn("Draft.java:1:23: warning: Draft is left out", result.stderr)

    def test_files_as_editors_save_them(self):
        path = self.say("é")
        text = path.read_text("utf-8")
        self.project(CALLER)
        for encoding, newline, flags in (("utf-8-sig", "\r\n", ()), ("utf-16", "\r", ()),
                                         ("cp850", "\n", ("--encoding", "ibm850"))):
            with self.subTest(encoding):
                path.write_text(text, encoding, newline=newline)
                self.assertEqual(self.printed(*flags), ["é"])
        path.write_text(text, "latin-1")
        result = self.conatus("run", ".")
        self.assertEqual(result.stdout, "[a] é\n")
        self.assertIn("this file is not UTF-8, so it is read as Latin-1", result.stderr)

    def test_the_names_of_older_versions(self):
        self.write("my/say.java", """package my;
            import jason.asSemantics.*;
            import jason.asSyntax.PlanLibrary;
            import jason.infra.centralised.*;
            import jason.runtime.RuntimeServicesInfraTier;
            public class say extends DefaultInternalAction {
              public Object execute(TransitionSystem ts, Unifier un, jason.asSyntax.Term[] args) {
                CentralisedAgArch own = RunCentralisedMAS.getRunner().getAg("a");
                RuntimeServicesInfraTier services = own.getRuntimeServices();
                PlanLibrary plans = ts.getAg().getPL();
                return un.unifies(args[0], new jason.asSyntax.StringTermImpl(
                    "RunCentralisedMAS has " + services.getAgentsNames() + plans.size()));
              }
            }""")
        self.project(CALLER)
        self.assertEqual(self.printed(), ["RunCentralisedMAS has [a]1"])

    def test_a_jar_needs_no_sources(self):
        source = self.say("packed")
        classes = self.folder / "classes"
        subprocess.run(["javac", "-cp", JAR, "-d", classes, source], check=True)
        archive = shutil.make_archive(self.folder / "lib/actions", "zip", classes)
        os.rename(archive, self.folder / "lib/actions.jar")
        shutil.rmtree(classes)
        source.unlink()
        self.project(CALLER)
        self.assertEqual(self.printed(), ["packed"])

    def test_any_folder_in_any_locale_with_few_addresses(self):
        self.folder /= "café: 日本"
        self.say("é")
        self.project(CALLER)
        variables = os.environ | {"LC_ALL": "C", "XDG_CACHE_HOME": str(self.folder / ".cache")}
        self.assertEqual(self.printed(env=variables, preexec_fn=cap_memory), ["é"])

    def test_an_installed_copy_finds_its_jar(self):
        subprocess.run(["cmake", "--install", BUILD, "--prefix", self.folder / ".prefix"],
                       capture_output=True, check=True)
        self.say("one")
        self.project(CALLER)
        output = subprocess.check_output([self.folder / ".prefix/bin/conatus", "run", self.folder])
        self.assertEqual(output, b"[a] one\n")


class Refusals(BuildTest):
    def test_an_override_that_would_never_be_called(self):
        self.java("Mine", "Agent", "public void loadKqmlPlans() {}")
        self.project("", agents="a agentClass Mine;")
        self.assertIn("Mine.java:3:13: error: Mine overrides jason.asSemantics.Agent."
                      "loadKqmlPlans, which conatus would never call", self.refusal())

    def test_so_is_one_in_a_listener(self):
        self.action("my.say", "ts.getC().addEventListener(new CircumstanceListener() {\n"
                              "public void eventAdded(Event event) {} }); return true;")
        self.project(CALLER)
        self.assertRegex(self.refusal(), "say.java:4:13: error: .*CircumstanceListener.eventAdded")

    def test_a_class_of_the_wrong_kind_or_of_no_kind(self):
        self.say("one")
        for parts, message in (
            ("environment: my.say", "my.say is no jason.environment.Environment"),
            ("environment: my.World", "cannot find the environment class my.World"),
            ("environment: jason.Other", "conatus does not have Jason's class jason.Other"),
        ):
            self.project("", parts)
            self.assertIn(f"p.mas2j:1:22: error: {message}", self.refusal())

    def test_a_class_of_jasons_that_is_missing(self):
        self.write("my/say.java", "package my;\nimport jason.stdlib.send;\n"
                                  "public class say extends send {}")
        self.project(CALLER)
        self.assertIn("say.java:3:26: error: conatus does not have Jason's class jason.stdlib.send",
                      self.refusal())

    def test_that_is_the_cause_given_for_a_class_that_uses_it(self):
        self.java("my.Send", "jason.stdlib.send")
        self.action("my.say", 'ts.getAg().setIA("jason.stdlib.send", new Send()); return true;')
        self.project(CALLER)
        errors = self.refusal()
        self.assertRegex(errors, r"Send.java:2:\d+: error: conatus does not have Jason's class "
                                 r"jason.stdlib.send\n")
        self.assertNotIn("incompatible", errors)


class WithoutJava(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("World.java", "public class World extends jason.environment.Environment {}")
        self.write("a.asl", "!g. +!g <- .print(up).")

    def conatus_with_no_jdk(self, *arguments):
        return self.conatus(*arguments, env={"PATH": str(self.folder)})

    def test_a_project_that_needs_it_is_told_what_to_install(self):
        self.write("p.mas2j", "MAS p { environment: World agents: a; }")
        result = self.conatus_with_no_jdk("run", ".")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, "needs Java for the environment class World, but .*"
                                        "install (a )?JDK")
        self.assertEqual(self.conatus_with_no_jdk("check", "--strict", ".").returncode, 0)

    def test_so_is_one_that_is_run_by_a_build_with_no_binding(self):
        self.write("p.mas2j", "MAS p { environment: World agents: a; }")
        (self.folder / "bin").mkdir()
        result = subprocess.run([shutil.copy(CONATUS, self.folder / "bin"), "run", self.folder],
                                capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(result.returncode, 2)
        self.assertIn("this conatus was built without it; install a JDK", result.stderr)

    def test_one_that_only_has_it_lying_about_runs(self):
        self.write("p.mas2j", "MAS p { agents: a; }")
        result = self.conatus_with_no_jdk("run", ".")
        self.assertEqual((result.stdout, result.stderr, result.returncode), ("[a] up\n", "", 0))
