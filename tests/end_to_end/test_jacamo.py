"""JaCaMo's project files, and artifacts under each command. tests/artifacts has the C++ side."""

import csv
import shutil

from java_support import JavaTest
from support import BUILD, ROOT, CommandTest

VIRTUAL = "--clock=virtual"
BAKERY = ROOT / "examples/bakery"
OVEN = f"--plugin={BUILD}/lib/liboven.so"
CLOCK = "workspace hall { artifact clock: cartago.tools.Clock }"


class ProjectFiles(CommandTest):
    def lines(self, *arguments):
        result = self.conatus("run", *arguments, "--strict", VIRTUAL, "--seed=1")
        self.assertEqual((result.stderr, result.returncode), ("", 0))
        return result.stdout.splitlines()

    def problems(self, parts, source=""):
        self.write("p.jcm", f"mas p {{\n{parts}\n}}\n")
        self.write("a.asl", source)
        result = self.conatus("run", "p.jcm", VIRTUAL)
        return result.returncode, result.stderr

    def test_agents_get_their_names_beliefs_goals_and_paths(self):
        self.write("base.jcm", "mas base { agent old : lib/any.asl { beliefs: b(0) } }")
        self.write("p.jcm", """mas p uses base {
            asl-path: more/, "lib"  // A comment.
            agent x : any.asl { instances: ann, bob
                beliefs: b("a, }"), ~c[source(z)]
                         agent(in)
                goals: g([1, -2 | []]) }
            agent n : any { instances: 2
                beliefs: b(1) }
            agent none : any.asl { instances: 0 }
            platform: cartago(), local(pool, 4)
        }""")
        self.write("lib/any.asl", '{ include("show.asl") } { include("inner.asl") }')
        self.write("more/show.asl", "+b(B) <- .print(B).")
        self.write("src/agt/inc/inner.asl", "+!g(G) : ~c[source(z)] & agent(in) <- .print(G).")
        self.assertEqual(sorted(self.lines("p.jcm")), [
            "[ann] [1,-2]", "[ann] a, }", "[bob] [1,-2]", "[bob] a, }", "[n1] 1", "[n2] 1",
            "[old] 0"])
        self.assertEqual(self.conatus("check", "p.jcm").returncode, 0)

    def test_a_file_as_windows_saves_it_gives_the_same(self):
        text = 'mas p {\n agent a {\n beliefs: b("é")\n c\n }\n}\n'
        self.write("a.asl", "+b(B) : c <- .print(B).")
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "p.jcm").write_bytes(text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.lines("p.jcm"), ["[a] é"])

    def test_the_stock_includes_load_under_each_spelling(self):
        names = [f"{jar}/templates/{name}.asl" for jar in ("$jacamo", "$jacamoJar")
                 for name in ("common-cartago", "common-moise", "org-obedient")]
        names += ["$moise/asl/org-obedient.asl", "$moiseJar/asl/org-obedient.asl"]
        includes = "".join(f'{{ include("{name}") }}\n' for name in names)
        self.write("p.jcm", f"mas p {{ agent a {{ focus: clock }} {CLOCK} }}")
        self.write("a.asl", includes + "!g. +!g : joined(hall, _) & focused(hall, N, _) "
                                       "<- .print(N).")
        self.assertEqual(self.lines("."), ['[a] clock[artifact_type("cartago.tools.Clock")]'])

    def test_a_workspace_names_its_agents_and_observers(self):
        self.write("p.jcm", """mas p {
            agent a { instances: 2 }
            agent b : a.asl
            workspace hall { artifact clock: cartago.tools.Clock { focused-by: wall::a, b } }
            workspace yard { agents: *
                             debug }
        }""")
        self.write("a.asl", "!g. +!g : N::nticks(0) & joinedWsp(_, yard, _) <- .print(N).")
        self.assertEqual(self.lines("."), ["[a1] wall", "[a2] wall", "[b] default"])

    def test_a_focus_waits_for_an_artifact_that_an_agent_makes(self):
        status, problems = self.problems(
            "agent a { focus: main.late }",
            '!g. +!g <- .wait(50); makeArtifact(late, "cartago.tools.Clock").\n'
            "+nticks(0) <- .stopMAS(0, 7).")
        self.assertEqual(status, 7)
        self.assertIn("p.jcm:2:18: warning: the artifact late is not declared", problems)

    def test_each_mistake_has_its_place_and_cause(self):
        for parts, expected in (
            ("agent a {\n beliefs: b(1\n goals: g }", "3:12: error: this '(' is never closed"),
            ("agent a { beliefs: b", "1:7: error: this '{' is never closed"),
            ("agent a {\n beliefs: b\n goals g\n}", "4:8: error: expected ',' or a new line"),
            ("agent a { beliefs: b\nagent c { }", "help: is a '}' missing above?"),
            ("agent a { goals g }", "2:16: error: expected ':' after 'goals'"),
            ("agent a;", "2:8: error: unexpected character ';'"),
            ("agent a { goals: g. }", "2:19: error: unexpected '.'"),
            ("agent a { beliefs: b(1). }", "2:24: error: unexpected '.'"),
            ("agent a /* to do", "2:9: error: this comment is never closed"),
            ("agent a workspace ../up { }", "2:19: error: a workspace's name cannot have"),
            ("agent a workspace w { artifact b: cartago.tools.Latch }",
             "2:35: error: conatus does not have the artifact class cartago.tools.Latch"),
            ("agent a { goals: 3 }", "2:18: error: cannot read these goals"),
            ("agent a { instances: 1.5 }", "2:22: error: expected names, or one whole number"),
            ("agent a { events: a, b }", "2:11: error: events takes one value"),
            ("agent a\nasl-paths: src", "help: did you mean asl-path?"),
            ("agent b", "2:7: error: cannot find b.asl"),
            (f"agent a {{ focus: clok }} {CLOCK}", "help: did you mean clock?"),
            (f"agent a {CLOCK} {CLOCK}", "the artifact 'hall.clock' is given twice"),
            ("agent a workspace w { artifact c: cartago.tools.Clock(1) }",
             "2:35: error: cannot make the artifact c: expected cartago.tools.Clock, but got"),
        ):
            with self.subTest(parts):
                status, problems = self.problems(parts)
                self.assertIn(expected, problems)
                self.assertEqual(status, 2)

    def test_organisations_and_other_machines_are_refused_at_their_line(self):
        for parts, source, expected in (
            ("agent a\norganisation o : o.xml { group g : t { players: a r } }", "",
             "p.jcm:3:1: error: this organisation needs Moise"),
            ("agent a\ninstitution i { }", "", "p.jcm:3:1: error: this institution needs Moise"),
            ("agent a { roles: r in g }", "", "p.jcm:2:11: error: this role needs Moise"),
            ("agent a", '\n+!g <- makeArtifact(o, "ora4mas.nopl.OrgBoard", [], _).',
             "a.asl:2:24: error: the artifact ora4mas.nopl.OrgBoard needs Moise"),
            ("agent a workspace w { host: h }", "", "p.jcm:2:23: error: this workspace needs"),
            ("agent a\nnode n running @ far:2000", "", "p.jcm:3:1: error: this node needs"),
            ("agent a", "+!g <- joinRemoteWorkspace(w, far, _).", "a.asl:1:8: error: joinRemote"),
        ):
            with self.subTest(expected):
                status, problems = self.problems(parts, source)
                self.assertIn(expected, problems)
                self.assertEqual(status, 2)

    def test_a_mas2j_file_may_name_either_generation(self):
        self.write("a.asl", '!g. +!g <- println("hello ", 1); out(n, 2); in(n, N); .print(N).')
        for package in ("jaca", "c4jason"):
            self.write("p.mas2j", f"MAS p {{ environment: {package}.CartagoEnvironment "
                                  f"agents: a agentArchClass {package}.CAgentArch; }}")
            self.assertEqual(self.lines("."), ["hello 1", "[a] 2"])

    def test_a_program_for_cartago_2_gets_its_beliefs(self):
        self.write("p.jcm", "mas p { agent a }")
        self.write("a.asl", """!g.
            +!g <- createWorkspace(x); joinWorkspace(x, X); createWorkspace(y); joinWorkspace(y, _);
                   cartago.set_current_wsp(X); ?current_wsp(_, Name, _);
                   makeArtifact(c, "cartago.tools.Clock", [], Id); focus(Id);
                   ?nticks(_)[artifact_name(Id, C), workspace(Id, W, X)]; .print(Name, C, W).""")
        self.assertEqual(self.lines("."), ["[a] xcx"])

    def test_artifacts_work_beside_a_world(self):
        self.write("w.toml", 'version = 1\nobjects = [{ class = "staff", name = "a", at = [0, 0] }]'
                             '\n[classes]\nstaff = { is = "actor", speed = 1 }\n')
        self.write("a.asl", """!g.
            +!g <- makeArtifact(c, "cartago.tools.Clock", [], Id); focus(Id); setFrequency(1);
                   start; go([2.5, 0]); stop; ?nticks(N); .print(N).""")
        self.write("p.jcm", 'mas p { agent a environment: world("w.toml") }')
        self.write("p.mas2j", 'MAS p { environment: world("w.toml") agents: a; }')
        for project in ("p.jcm", "p.mas2j"):
            self.assertEqual(self.lines(project), ["[a] 3000"])

    def test_one_seed_gives_one_run_on_any_threads(self):
        self.write("p.jcm", "mas p { agent a { instances: 200 } }")
        self.write("a.asl", "!g. +!g : .my_name(Me) <- out(n, Me); in(n, N); .print(N).")
        self.assertEqual(self.lines(".", "--threads=1"), self.lines(".", "--threads=4"))

    def test_retrying_with_no_wait_lets_the_virtual_clock_move(self):
        self.write("p.jcm", "mas p { agent a }")
        self.write("a.asl", """!find. !make.
            +!find <- lookupArtifact(c, _); inp(key); .print(conatus.seconds).
            -!find <- !find.
            +!make <- .wait(500); makeArtifact(c, "cartago.tools.Clock"); .wait(500); out(key).""")
        lines = self.lines(".")
        self.assertIn(lines, (["[a] 1"], ["[a] 1.001"]))
        self.conatus("run", ".", VIRTUAL, "--seed=1", "--until=700ms", "--save=cut")
        self.assertEqual(self.conatus("run", "--restore=cut").stdout.splitlines(), lines)

    def test_a_few_failures_take_no_time(self):
        self.write("p.jcm", "mas p { agent a }")
        self.write("a.asl", """!g.
            +!g <- for (.range(_, 1, 1000)) { !try }; .print(conatus.seconds).
            +!try <- inp(key). -!try.""")
        self.assertEqual(self.lines("."), ["[a] 0"])

    def test_focusing_again_brings_back_only_what_the_agent_has_removed(self):
        self.write("p.jcm", f"mas p {{ agent a {{ focus: n::clock }} {CLOCK} }}")
        self.write("a.asl", """!g. +n::nticks(_) <- .print(seen).
            +!g <- lookupArtifact(clock, Id); n::focus(Id); .print(.count(n::nticks(_)));
                   .abolish(n::nticks(_)); n::focus(Id); .wait(1); .print(.count(n::nticks(_))).""")
        self.assertEqual(self.lines("."), ["[a] seen", "[a] 1", "[a] seen", "[a] 1"])

    def test_a_hyphen_in_a_name_is_an_underscore_in_annotations(self):
        self.write("p.jcm", "mas p { agent a }")
        self.write("a.asl", """!g. +nticks(_)[artifact_name(clock_1)] <- .print(seen).
            +!g <- makeArtifact("clock-1", "cartago.tools.Clock", [], Id); focus(Id).""")
        self.assertEqual(self.lines("."), ["[a] seen"])

    def test_a_path_cannot_lead_out_of_main(self):
        self.write("p.jcm", "mas p { agent a }")
        self.write("a.asl", """!g(".."). !g("."). !g("/x").
            +!g(Path) <- createWorkspace(Path). -!g(_)[error_msg(M)] <- .print(M).""")
        self.assertEqual(self.lines("."), [f"[a] {path} does not lie in /main"
                                           for path in ("..", ".", "/x")])

    def test_a_tool_of_cartago_that_is_missing_is_refused_at_its_line(self):
        status, problems = self.problems(
            "agent a", '+!g <- makeArtifact(b, "cartago.tools.SocketChannel").')
        self.assertIn("a.asl:1:24: error: conatus does not have the artifact class", problems)
        self.assertEqual(status, 2)

    def test_a_sweep_sets_its_parameters(self):
        self.write("p.jcm", """mas p { agent a { instances: #count }
                                       parameters: count = 1 in range(1, 9) }""")
        self.write("a.asl", "!g. +!g <- out(n, 2); in(n, N); conatus.metric(total, N, sum).")
        result = self.conatus("sweep", "p.jcm", "--vary=count=2,3", "--seeds=1", "--out=runs.csv")
        self.assertEqual(result.returncode, 0, result.stderr)
        with (self.folder / "runs.csv").open(encoding="utf-8") as file:
            self.assertEqual([row["total"] for row in csv.DictReader(file)], ["4", "6"])

    def test_tests_run_in_jacamos_own_layout(self):
        self.write("src/agt/a.asl", "warm(T) :- T > 20.")
        self.write("src/test/tests.jcm", """mas tests { agent test_manager {
            goals: create_tester_agents("./src/test/agt", ".*.asl") }
            asl-path: "src/agt", "$jacamo/test/jacamo/inc" }""")
        self.write("src/test/agt/t.asl", '{ include("tester_agent.asl") } { include("a.asl") }\n'
                                         "@[test] +!is_warm <- !assert_true(warm(25)); out(x).")
        result = self.conatus("test")
        self.assertEqual((result.returncode, result.stdout.splitlines()[-1]),
                         (0, "1 passed, 0 failed"))

    def test_check_knows_the_operations(self):
        shutil.copytree(BAKERY, self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("env"))
        self.assertEqual(self.conatus("check", ".", OVEN).stderr, "")
        self.write("src/agt/shopkeeper.asl", "!g. +!g <- bake(pie, 3); bakes(pie, 3, _); focus.")
        found = self.conatus("check", ".", OVEN)
        for expected in ("operation bake/2", "there is bake(+Dish, +Minutes, -Batch)",
                         "operation bakes/3", "did you mean bake?", "there is focus(+Id)"):
            self.assertIn(expected, found.stdout + found.stderr)

    def test_the_bakery_runs_on_its_plugin(self):
        lines = self.lines(BAKERY, OVEN)
        self.assertEqual((len(lines), lines[-1]), (8, "[shopkeeper] opens the shop"))
        self.assertIn("[bob] gives up on the tart: the timer goes only to 60", lines)


class JavaArtifacts(JavaTest):
    REPORT = "-!g[error_msg(M)] <- .print(M)."

    def thing(self, members, body, clauses=""):
        """The class's first member is on line 2. Agent a observes one."""
        self.write("Thing.java", f"import cartago.*; public class Thing extends Artifact {{\n"
                                 f"{members}\n}}\n")
        self.write("p.jcm", "mas p { agent a { focus: t } workspace w { artifact t: Thing } }")
        self.write("a.asl", f"!g. +!g <- {body}. {self.REPORT} {clauses}")

    def test_the_bakery_is_the_same_in_java(self):
        runs = [self.conatus("run", BAKERY, "--strict", VIRTUAL, "--seed=1", *plugin)
                for plugin in ([], [OVEN])]
        self.assertEqual((runs[0].stdout, runs[0].stderr), (runs[1].stdout, ""))

    def test_an_exception_fails_the_action_and_undoes_its_changes(self):
        self.thing('@OPERATION void snap() { defineObsProperty("p"); await_time(5);\n'
                   'removeObsProperty("p"); "x".charAt(-Integer.parseInt("y")); }\n'
                   '@OPERATION void look() { log("" + hasObsProperty("p")); }',
                   "!!later; snap", "+!later <- .wait(50); look; ?p.")
        self.assertEqual(self.printed(VIRTUAL), [
            'java.lang.NumberFormatException: For input string: "y", at Thing.java:3', "[t] true"])

    def test_one_in_an_internal_operation_is_a_warning(self):
        self.thing('void init() { execInternalOp("tick"); }\n'
                   '@INTERNAL_OPERATION void tick() { throw new Error("worn"); }', ".wait(5)")
        self.assertIn("warning: the operation tick of t failed: java.lang.Error: worn, at "
                      "Thing.java:3", self.conatus("run", ".", VIRTUAL).stderr)

    def test_one_in_init_is_an_error_in_the_project(self):
        self.thing("void init() { await_time(5); }", ".print(up)")
        self.assertRegex(self.refusal(), "p.jcm:1:56: error: cannot make the artifact t: .*"
                                         "only an operation can wait.*Thing.java:2")

    def test_sleeping_takes_virtual_time_and_keeps_the_artifact(self):
        self.thing("@OPERATION void nap() throws Exception { doze(); }\n"
                   "private void doze() throws Exception { Thread.sleep(3600000); }\n"
                   "@OPERATION void poke() {}",
                   "!!nap; .wait(10); .print(awake); poke; .print(system.time)", "+!nap <- nap.")
        first, time = self.printed(VIRTUAL, "--until=2h")
        self.assertEqual(first, "awake")
        self.assertGreaterEqual(float(time), 3600000)

    def test_waiting_inside_a_callback(self):
        for items, callback in (("List.of(1, 2)", "n -> step(n)"), ("List.of(1, 2)", "this::step"),
                                ("Optional.of(1)", "n -> step(n)")):
            with self.subTest(items + callback):
                use = "ifPresent" if "Optional" in items else "forEach"
                self.thing('void step(int n) { await_time(n); signal("at", n); }\n'
                           f"@OPERATION void each() {{ java.util.{items}.{use}({callback}); }}",
                           "each", "+at(N) <- .print(N).")
                self.assertEqual(self.printed(VIRTUAL), ["1"] if use == "ifPresent" else ["1", "2"])

    def test_one_that_blocks_holds_up_only_its_artifact(self):
        self.thing("""
            static java.util.concurrent.Semaphore gate = new java.util.concurrent.Semaphore(0);
            static java.net.ServerSocket server;
            static java.net.InetAddress here = java.net.InetAddress.getLoopbackAddress();
            @OPERATION void pass(OpFeedbackParam<Integer> got) throws Exception {
              server = new java.net.ServerSocket(0, 1, here);
              signal("waiting", "open");
              gate.acquire();
              await_time(1);
              signal("waiting", "call");
              got.set(server.accept().getInputStream().read());
            }
            @OPERATION void open() { log("opens"); gate.release(); }
            @OPERATION void call() throws Exception {
              log("calls");
              new java.net.Socket(here, server.getLocalPort()).getOutputStream().write(7);
            }
            @OPERATION void poke() { log("poked"); }""",
                   'makeArtifact(u, "Thing"); pass(N)[artifact_name(t)]; .print(N); .stopMAS',
                   '+waiting("open") <- !!poke; .wait(20); open. +waiting("call") <- call. '
                   "+!poke <- poke[artifact_name(t)].")
        for flags in ([], [VIRTUAL]):
            self.assertEqual(self.printed(*flags), ["[u] opens", "[t] poked", "[u] calls", "7"])

    def test_a_long_session_holds_up_only_its_artifact(self):
        self.thing("""@OPERATION void hold(int n) { new Thread(() -> {
                        beginExtSession();
                        try { Thread.sleep(3600000); } catch (InterruptedException e) {}
                        defineObsProperty("done", n);
                        endExtSession(); }).start(); }
                      @OPERATION void poke() {}""",
                   "for (.range(N, 1, 50)) { hold(N); .wait(10); poke; ?done(N) }; "
                   ".print(conatus.seconds / 3600)")
        self.assertEqual(self.printed(VIRTUAL), ["50"])

    def test_operations_get_in_between_sessions_that_never_pause(self):
        self.thing("""int count;
            void init() { new Thread(() -> {
              while (true) { beginExtSession(); endExtSession(); } }).start(); }
            @OPERATION void add(OpFeedbackParam<Integer> n) { await_time(1); n.set(++count); }""",
                   "for (.range(_, 1, 4)) { !!add }",
                   "+!add <- for (.range(_, 1, 10)) { add(N); +counted(N) }. "
                   "+counted(40) <- .print(all); .stopMAS.")
        self.assertEqual(self.printed(), ["all"])

    def test_an_operation_may_leave_sessions_unbalanced(self):
        self.thing("@OPERATION void more() { beginExtSession(); await_time(1); }\n"
                   "@OPERATION void fewer() { await_time(1); endExtSession(); }",
                   "more; fewer; more; .print(done)")
        self.assertEqual(self.printed(VIRTUAL), ["done"])

    def test_disposing_frees_the_threads_of_operations_that_wait(self):
        self.thing('void init() { execInternalOp("tick"); }\n'
                   "@INTERNAL_OPERATION void tick() { while (true) await_time(10); }\n"
                   "@OPERATION void count(OpFeedbackParam<Integer> n) {\n"
                   "n.set(Thread.activeCount()); }",
                   "!churn(1); count(Before); !churn(50); count(After); .print(After - Before); "
                   ".stopMAS", '+!churn(N) <- for (.range(_, 1, N)) { '
                   'makeArtifact(u, "Thing", [], Id); .wait(15); disposeArtifact(Id) }.')
        self.assertEqual(self.printed(VIRTUAL), ["0"])

    def test_a_class_runs_its_own_init_and_not_one_that_it_hides(self):
        self.thing("", 'makeArtifact(z, "zoo.Zebra")')
        for package, name, parent in (("all", "Animal", "cartago.Artifact"),
                                      ("zoo", "Zebra", "all.Animal")):
            self.write(f"{package}/{name}.java", f"package {package}; public class {name} extends "
                                                 f'{parent} {{ void init() {{ log("{name}"); }} }}')
        self.assertEqual(self.printed(), ["[z] Zebra"])

    def test_null_for_a_guard_or_a_message(self):
        self.thing("@GUARD boolean ready(Object any) { return any == null; }\n"
                   '@OPERATION void go() { log("" + getId().getWorkspaceId());\n'
                   'await("ready", (Object[]) null); failed(null); }', "go")
        self.assertEqual(self.printed(), ["[t] w", "the operation go failed"])

    def test_one_that_waits_can_dispose_of_itself(self):
        self.thing("@OPERATION void go() throws Exception { await_time(1); dispose(getId()); }\n"
                   'protected void dispose() { log("gone"); }', "go; .print(after)")
        self.assertEqual(self.printed(), ["[t] gone", "after"])

    def test_one_that_waits_can_exit(self):
        self.thing("@OPERATION void go() { await_time(1); System.exit(3); }", "go")
        self.assertEqual(self.conatus("run", ".").returncode, 3)

    def test_an_architecture_sees_operations(self):
        self.thing('@OPERATION void go() { log("goes"); }', "go")
        self.write("Eyes.java", """public class Eyes extends jaca.CAgentArch {
            public void act(jason.asSemantics.ActionExec action) {
              System.out.println(action.getActionTerm());
              super.act(action);
            } }""")
        self.write("p.jcm", "mas p { agent a { ag-arch: Eyes\n focus: t }\n"
                            "workspace w { artifact t: Thing } }")
        self.assertEqual(self.printed(), ["go", "[t] goes"])

    def test_the_older_names(self):
        self.thing('@OPERATION void greet() { beginExternalSession();\n'
                   'signal(getOpUserId(), "hello", getOpUserName()); endExternalSession(true); }',
                   "greet", "+hello(Who) <- .print(Who).")
        self.assertEqual(self.printed(), ["a"])

    def test_a_button_starts_an_operation_with_no_display(self):
        self.thing("", "press", "+pressed(Text) <- .print(Text); .stopMAS.")
        self.write("Thing.java", """import cartago.*; import javax.swing.*;
            public class Thing extends cartago.tools.GUIArtifact {
              private final JButton button = new JButton("ok");
              public void setup() {
                JFrame frame = new JFrame();
                frame.add(button);
                linkActionEventToOp(button, "ok");
                linkWindowClosingEventToOp(frame, "ok");
                linkMouseEventToOp(frame, "mouseDragged", "ok");
              }
              @OPERATION void press() { button.doClick(0); }
              @INTERNAL_OPERATION void ok(java.awt.event.ActionEvent event) {
                signal("pressed", event.getActionCommand());
              }
            }""")
        self.assertEqual(self.printed(), ["ok"])

    def test_plans_can_make_and_call_objects(self):
        self.thing("", 'cartago.new_obj("java.util.ArrayList", [], L); '
                       'cartago.invoke_obj(L, add("x")); cartago.invoke_obj(L, size, N); '
                       'cartago.array_to_list(L, Items); '
                       'cartago.invoke_obj("java.lang.Math", max(2, 3), M); .print(N, Items, M)')
        self.assertEqual(self.printed(), ['1["x"]3'])

    def test_check_knows_the_operations(self):
        self.thing("@OPERATION void ring(int times) {}", "ring(1); ring")
        result = self.conatus("check", ".")
        self.assertIn("there is ring(int)", result.stdout + result.stderr)
        self.assertEqual((result.stdout + result.stderr).count("warning:"), 1)
