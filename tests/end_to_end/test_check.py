"""Each finding of conatus check, and the programs that must not get it."""

import json
import os
import re
import shutil
from unittest import mock

from support import BUILD, ROOT, CommandTest

WITH_NO_JDK = mock.patch.dict(os.environ, PATH="", JAVA_HOME="")


class CheckTest(CommandTest):
    def findings(self, *arguments):
        result = self.conatus("check", "--json", *arguments)
        self.assertEqual(result.stderr, "")
        return json.loads(result.stdout)["findings"]

    def check(self, settings="", flags=(), **sources):
        """A project with an agent for each source has just the findings that `// !` names."""
        agents = " ".join(name + ";" for name in sources if not name.startswith("_"))
        self.write("p.mas2j", f"MAS p {{ {settings} agents: {agents} }}")
        expected = []
        for name, text in sources.items():
            self.write(name + ".asl", text)
            for number, line in enumerate(text.split("\n"), 1):
                expected += [(name + ".asl", number, each)
                             for each in re.findall(r" !(\S+)", line.partition("//")[2])]
        found = [each for each in self.findings("p.mas2j", *flags) if each["name"] != "needs-java"]
        self.assertEqual(sorted((each["file"], each["line"], each["name"]) for each in found),
                         sorted(expected), [each["message"] for each in found])
        return [" / ".join([each["message"], *each["help"]]) for each in found]


class Names(CheckTest):
    def test_goals(self):
        self.assertEqual(self.check(a="""!main.
            +!main <- !greet(ann); !move(north); !shop::open;
                !gret(ann);    // !unknown-goal
                !greet;        // !unknown-goal
                !open;         // !unknown-goal
                !move(nrth);   // !unknown-goal
                .drop_desire(mve(_)).  // !unknown-goal
            +!greet(_). +!move(north). +!shop::open."""), [
            "there is no plan for +!gret/1 / did you mean greet/1?",
            "there is no plan for +!greet/0 / did you mean greet/1?",
            "there is no plan for +!open/0 / did you mean shop::open/0?",
            "there is no plan for +!move/1 with these arguments",
            "there is no goal mve/1 / did you mean move/1?"])

    def test_beliefs(self):
        said = self.check(a="""price(tea, 3). cheap(X) :- price(X, P) & P < 5. !main.
            +!main : not debugging <- ?cheap(_); ?guess(_); +paid; ?paid; +note(kept);
                ?prise(tea, _);  // !unknown-belief
                ?price(_);       // !unknown-belief
                ?~paid;          // !unknown-belief
                -piad;           // !unknown-belief
                +pric(ale, 4).   // !unused-belief
            +?guess(1) : weather(fine).  // !unknown-belief""")
        self.assertEqual(said[0], "no belief, rule or plan answers ?prise/2 / "
                                  "did you mean price/2?")

    def test_a_slip_between_one_writer_and_one_reader_is_said_once(self):
        self.check(a="""price(tea, 3). !main.
            +!main : prise(_, P) <- .print(P).  // !unknown-belief""")

    def test_plans_that_nothing_triggers(self):
        self.check(a="""!main.
            +!main <- +seen; !even.
            +seen. -seen. -!main. ^!main. +!even <- !odd. +!odd <- !even.
            +!loop <- !helper; !loop.  // !unused-plan
            -!loop.
            +!helper.
            +!ping <- !pong.  // !unused-plan
            +!pong <- !ping.  // !unused-plan
            +never.           // !unused-plan
            -!mian.           // !unused-plan
            +jag_sleeping. +jag_shutting_down(_). +parameter_changed(_, _).
            @[test] +!adds_up.""")

    def test_messages(self):
        said = self.check(a="""!main.
            +!main <- .send(b, achieve, work(1)); .send([b, self], tell, news); .my_name(Me);
                .send(Me, achieve, work(2)); .broadcast(achieve, work(3));
                .send(b, askOne, stock(_)); .wait(stock(_)); ?stock(_);
                .send(b, tell, {late :- stock(0)});
                .send(bb, achieve, work(1));  // !unknown-agent
                .send(b, achieve, wrok(1));   // !unhandled-message
                .send(b, achieve, main);      // !unhandled-message
                .broadcast(achieve, rest);    // !unhandled-message
                .send(b, acheive, work(1));   // !unknown-performative
                .kill_agent(c).               // !unknown-agent
            +news[source(slef)].              // !unknown-agent""",
                          b="stock(1). +!work(_) : late. +news.")
        self.assertEqual(said[:2], ["there is no agent named bb / did you mean b?",
                                    "b has no plan for +!wrok/1 / did you mean work/1?"])
        self.assertEqual(said[4], "unknown performative acheive / did you mean achieve?")

    def test_numbered_agents_and_what_the_project_file_gives_them(self):
        self.write("p.mas2j", """MAS p { parameters: many = 2;
            agents: w [beliefs="rate(2)", goals="begin_work"] #3; crowd w.asl #many; }""")
        self.write("w.asl", "+!begin_work : rate(R) <- .send([w3, crowd9, w4, w], tell, rate(R)).")
        self.assertEqual([each["message"] for each in self.findings(".")],
                         ["there is no agent named w4", "there is no agent named w"])

    def test_an_environment_action_needs_an_environment(self):
        said = self.check(a="""!main. +!main <- !rest;
            rest;       // !unknown-action
            print(1).   // !unknown-action
            +!rest.""")
        self.assertEqual([each.split(" / ")[1] for each in said],
                         ["did you mean the goal !rest?", "did you mean .print?"])


class Allowances(CheckTest):
    def test_any_environment_may_give_any_percept(self):
        self.check('environment: process(["true"])', a="""
            +hot : door(open) <- ?level(L); vent(L); vent(0); ?level(_).
            +hat <- ?levle(_);  // !unknown-belief
               vetn(1);         // !unknown-action
               !cool.           // !unknown-goal""")

    def test_the_semantic_layer_gives_percepts_in_its_own_namespace(self):
        self.write("w.toml", "version = 2")
        self.assertEqual(self.check('environment: world("w.toml")', a="""
            +world::present(_) <- ?world::place(_);
                ?mood(_);     // !unknown-belief
                ?holding(_).  // !unknown-belief"""), [
            "no belief, rule or plan answers ?mood/1",
            "no belief, rule or plan answers ?holding/1"
            " / did you mean the percept world::holding?"])

    def test_the_code_beside_a_project_vouches_for_names(self):
        self.write("host.cpp", 'agent.achieve("patrol"); library.action("robot.scan(-Range)");\n'
                               'if (action == "advance") percept("bump");')
        self.check('environment: process(["true"])', a="""
            +!patrol <- robot.scan(_); advance; ?bump;
                robot.fly;  // !unknown-action
                ?bmup.      // !unknown-belief
            +!idle.         // !unused-plan""")

    def test_plans_and_beliefs_that_arrive_at_run_time(self):
        self.write("child.asl", "+!grow <- .send(a, tell, grown).")
        self.check(a="""!main.
            +!main <- .add_plan("+!one <- !two."); !one; +{+!three <- +four}; !three; ?four;
                .asserta(five); ?five; .at("now +1 s", {+!six}); .at("now", "+seven");
                .include("_part.asl", box); !box::eight;
                .create_agent(kid, "child.asl"); .send(kid, achieve, grow);
                .send(kid, achieve, shrink);  // !unhandled-message
                !box::nine.                   // !unknown-goal
            +!two. +!six. +seven. +grown.""", _part="+!eight.")

    def test_plans_that_are_sent(self):
        self.check(a="""!main.
            +!main <- .plan_label(P, trick); .send(b, tellHow, P); .send(b, achieve, juggle).
            @trick +!juggle <- !throw.""", b="+!throw.")

    def test_a_variable_carries_only_names_that_are_written(self):
        self.check(a="""job(sweep(hall)). fact(dirty). !main.
            +!main : job(J) & fact(F) <- .send(b, achieve, J); .send(b, tell, F).""", b="""
            +!sweep(_) : dirty.
            +!mop(_).  // !unused-plan""")

    def test_plans_that_take_anything(self):
        self.check(a="""!main. +!main <- !anything; .send(b, haggle, offer(1));
            .send(b, achieve, special);
            .send(b, hagle, offer(1)).  // !unknown-performative
            +!Goal <- .print(Goal).""", b="""
            +!kqml_received(_, haggle, _, _). +!kqml_received(_, achieve, special, _).""")

    def test_a_library_has_hooks_and_parts_that_are_not_used(self):
        self.check(a="""{include("_library.asl")} !lib::run.
            lib::sped(2).  // !unused-belief""", _library="""{begin namespace(lib)}
            +!run : speed(S) & limit(S) <- !before; !step(S).
            +!run : speed(0).
            +!run <- !needed.  // !unknown-goal
            -!before.
            +!step(_) <- if (.relevant_plans({+!lib::after}, [_ | _])) { !after }.
            +!spare <- !its_hook.
            {end}""")

    def test_a_shared_file_needs_only_one_user(self):
        self.check(a='{include("_both.asl")} !greet. +!bow.',
                   b='{include("_both.asl")} !great. +!bow.',
                   _both="+!greet <- !bow. +!great <- !bow.")

    def test_goal_patterns(self):
        self.check(a="""!clean(hall).
            {begin ebdg(clean(Room))} +!clean(Room) <- +clean(Room). +!clean(_) <- .fail. {end}""")

    @WITH_NO_JDK
    def test_java_is_mentioned_once_and_the_rest_is_checked(self):
        self.write("my/dist.java", "package my;\npublic class dist {}")
        self.write("World.java", 'class World { String goal = "report"; }')
        self.check("environment: World", a="""
            +step(N) <- my.dist(N, _); jar.only(N); act;
                my.dsit(N, _);  // !unknown-action
                !missing.       // !unknown-goal
            +!report.""")
        result = self.conatus("check", "p.mas2j")
        self.assertEqual(result.stderr.count("needs Java"), 1)
        self.assertIn("note: this project needs Java for the environment class World",
                      result.stderr)

    @WITH_NO_JDK
    def test_java_may_deliver_messages_and_choose_plans_in_its_own_way(self):
        self.write("Own.java", "class Own { void sendMsg() {} void selectOption() {} }")
        self.check("environment: World", a="!g. +!g <- .send(faraway, tell, hello). +!g.")

    def test_a_syntax_error_causes_no_other_finding(self):
        self.check(a="""!main.
+!main <- !serve(1); ?served(_);
   !other.  // !unknown-goal
+!serve(X) <- !pour(X) ); +served(X).  // !load
+!pour(_).""")
        self.check(a='{include("gone.asl")}  // !load\n!from_there.')


class Actions(CheckTest):
    def test_names_arities_and_kinds(self):
        said = self.check(a="""!main. +!main <- .nth(0, "abc", _); .print(.length([]), a.b.C);
            .pritn(1);             // !unknown-action
            .length([], _, _);     // !wrong-arity
            .length(5, _);         // !wrong-argument
            .set.add([], a);       // !wrong-argument
            .sort(3, _);           // !wrong-argument
            .nth(first, [a], _);   // !wrong-argument
            .send(self, "tell", a);  // !wrong-argument
            .print(math.sqr(2));   // !unknown-action
            .print(1 + math.abs(1, 2));  // !wrong-arity
            .print(math.abs(two));  // !wrong-argument
            math.abs(1).           // !unknown-action""")
        self.assertEqual(said[:2] + said[4:5], [
            "unknown internal action .pritn / did you mean .print?",
            ".length cannot take 3 arguments / it is .length(+Whole, ?Length)",
            ".sort needs a list for List / it is .sort(+List, ?Sorted)"])

    def test_unusual_forms_that_run(self):
        self.check(a="""!main.
            +!main <- ?true; .substring("teapot", Part, 0, 3); .print(Part); .stopMAS.""")
        self.assertEqual(self.conatus("run", "p.mas2j").stdout, "[a] tea\n")

    def test_blocking(self):
        self.check(a="""!main.
            slow :- .wait(10).  // !blocking-action
            +!main : slow & .send(self, askOne, slow, _).  // !blocking-action
            +!main : .send(self, askOne, slow) <- .wait(10); .send(self, askOne, slow, _);
                if (.wait(1)) { .print(a) }.  // !blocking-action""")

    def test_plugins(self):
        shutil.copy(BUILD / "lib/libtavern.so", self.folder / "mine.so")
        source = """!main.
            +!main : tavern.cook(stew, _)  // !blocking-action
               <- tavern.tip(10, 5, _);
                  tavern.tip(10, _);       // !wrong-arity
                  tavern.tip(10, big, _);  // !wrong-argument
                  tavern.juggle.           // !unknown-action"""
        self.check('plugins: "mine.so";', a=source)
        self.check(flags=("--plugin", "mine.so"), a=source)

    def test_what_the_compiler_refuses(self):
        self.check(a="""!main.
            @same +!main : false <- .print("a" + 1).  // !load
            @same +!main.  // !load""")


class Variables(CheckTest):
    def test_used_once(self):
        said = self.check(a="""rate(1). !pay(1, 2).
            +!pay(Bill, _Unused) : rate(Rate)  // !singleton-variable
               <- .print(Bill * Rat).          // !unbound-variable
            +rate(Shown) <- .puts("#{Shown}"); .create_agent(Helper); !outer(1).
            +!outer(Shared) <- !inner(1). {
                +!inner(Own) <- .print(Shared).  // !singleton-variable
            }""")
        self.assertEqual(said[1], "'*' needs a number, but Rat cannot be bound yet / "
                                  "did you mean Rate?")

    def test_order_of_binding(self):
        self.check(a="""p(1). !a. !b.
            +!a : X > 1 & p(X).            // !unbound-variable
            +!a : not p(X) & X < 1.        // !unbound-variable
            +!a : (p(X) | X = 2) & X > 1 & .findall(Y + X, p(Y), L) & .length(L) > 0.
            +!a <- .findall(Y, p(Y), _); .print(Y).       // !unbound-variable
            +!b : p(0) <- for (p(X)) { +p(X + 1) }; .print(X).  // !unbound-variable
            +!b : p(2) <- .send(Who, tell, p(1)); Who = a.  // !unbound-variable
            +!b : p(3) <- !Goal; Goal = a.  // !unbound-variable
            +!b <- if (p(1)) { X = 1 } else { X = 2 }; .print(X); .map.put(M, X, X); .print(M);
                .wait(p(Z) & Z > 0); .min(W, p(W), Least); .print(Least).""")


class Structure(CheckTest):
    def test_hidden_plans(self):
        self.check(a="""p(1). lucky :- .random(X) & X < 0.5. !a(1). !b(1, 1). !c. !d. !e.
            +!a(_).
            +!a(1) : p(1).  // !hidden-plan
            +!b(X, X). +!b(1, _). +!b(_, _)[source(a)]. +!b(_, _).
            +!c : p(1).
            +!c : p(1) & p(2).  // !hidden-plan
            +!c : p(2).
            +!d : lucky. +!d : lucky.
            +!e[source(self)].
            +!e[source(self), urgent].  // !hidden-plan""")

    def test_other_names_for_variables_do_not_save_a_plan(self):
        self.check(a="""p(1, 2). !a(1). !b(1).
            +!a(X) : p(X, Y) <- .print(Y).
            +!a(Y) : p(Y, Z) & Z > 1.  // !hidden-plan
            +!a(Y) : p(X, Y) <- .print(X).
            +!b(X) : p(X, X).
            +!b(X) : not p(X, _).
            +!b(X) : not p(X, 2).
            +!b(X) : p(X, _).""")

    def test_an_agent_may_override_what_it_includes(self):
        self.check(a='!g. +!g. {include("_more.asl")}', _more="+!g <- .print(usual).")

    def test_left_recursion(self):
        self.check(a="""parent(a, b).
            above(X, Y) :- above(X, Z) & parent(Z, Y).  // !left-recursion
            below(X, Y) :- parent(Z, X) & below(Z, Y).
            one(X) :- parent(X, _) | two(X).            // !left-recursion
            two(X) :- one(X).
            last([_ | Rest], X) :- last(Rest, X).
            kind(cat) :- kind(lion).""")

    def test_replacing_a_belief_that_has_a_key(self):
        said = self.check(a="""stock(cake, 1). due(ann, 1). due(bob, 2). age(ann, 1).
            !sell(cake). !buy(cake). !clear. !birthday.
            +!sell(Item) : stock(Item, Count) <- -+stock(Item, Count - 1).  // !wrong-replacement
            +!buy(Item) <- ?stock(Item, Count); More = Count + 1;
                if (More < 9) { -+stock(Item, More) }.  // !wrong-replacement
            +!clear <- -+due(bob, 0).  // !wrong-replacement
            +!birthday <- for (age(Who, N)) { -+age(Who, N + 1) }.  // !wrong-replacement""")
        self.assertIn("-+ removes the first stock/2 whatever its arguments", said[0])

    def test_replacing_a_belief_of_which_there_is_one(self):
        self.check(a="""count(0). at(0, 0). totals(0, 0). state(open, 0). stock(cake, 1).
            !count. !east. !add(3). !go(1, 2). !tick. !twice. !sell(cake).
            +!count : count(N) <- -+count(N + 1).
            +!east : at(X, Y) <- -+at(X + 1, Y).
            +!twice : at(X, Y) <- -+at(X + 1, Y); ?at(Next, Y); -+at(Next + 1, Y).
            +!add(N) : totals(Count, Sum) <- -+totals(Count + 1, Sum + N).
            +!go(X, Y) : not at(X, Y) <- -+at(X, Y).
            +!tick : state(open, N) <- -+state(open, N + 1).
            +!sell(Item) : stock(Item, N) <- -stock(Item, N); +stock(Item, N - 1).""")


class Comments(CheckTest):
    def test_a_line_a_plan_and_a_file(self):
        self.check(a="""// conatus: ignore-file singleton-variable
            !main(1).
            +!main(X) <- !one;  // conatus: ignore unknown-goal -- a host adds it
                // conatus: ignore unknown-goal
                !two;
                !three.  // !unknown-goal
            /* conatus: ignore unused-plan, unknown-goal */
            // An ordinary comment.
            +!spare <- .print("// conatus: nonsense");
                !four.
            +!other.  // !unused-plan""")

    def test_comments_that_are_wrong(self):
        said = self.check(a="""+!spare.  // conatus: ignore unused-plna -- !bad-comment !unused-plan
            // conatus: ignore -- !bad-comment
            b(.  // conatus: ignore load -- !load""")
        self.assertEqual(said[1], "no finding is named unused-plna / did you mean unused-plan?")


class World(CheckTest):
    SETTINGS = 'environment: world("w.toml") parameters: bond = friend;'

    def setUp(self):
        super().setUp()
        self.write("w.toml", """version = 2
            actions.unlock = { on = "door" }
            relations = [{ name = "$bond", among = "actor" }]""")

    def test_actions(self):
        self.assertEqual(self.check(self.SETTINGS, a="""!main.
            +!main <- world::go(door); go(door, 1); world::unlock(door); world::vacate;
                world::ocupy(lathe);  // !unknown-action
                world::go;            // !wrong-arity
                unlock(door, now);    // !wrong-arity
                world::fly(away);     // !unknown-action
                world::near(a, b);    // !unknown-action
                world::at(door);      // !unknown-action
                main;                 // !unknown-action
                print(done).          // !unknown-action"""), [
            "the world has no action world::ocupy/1 / did you mean occupy?",
            "the world has no action world::go/0 / there is go(Target) and go(Target, Within)",
            "the world has no action unlock/2 / there is unlock(Object)",
            "the world has no action world::fly/1 / `conatus doc world` lists those of every world",
            "the world has no action world::near/2"
            " / did you mean the question world.near, with a dot?",
            "the world has no action world::at/1 / at(Actor, X, Y) is a percept",
            "the world has no action main/0 / did you mean the goal !main?",
            "the world has no action print/1 / did you mean .print?"])

    def test_percepts(self):
        said = self.check(self.SETTINGS, a="""world::mine(1).
            +world::holding(_) : world::friend(_, _) & not world::off_shift & world::mine(_).
            +world::holdng(_)                     // !unknown-belief
               : not world::at(_, _)              // !wrong-arity
              <- .wait({+world::presnt(_)});      // !unknown-belief
                 ?world::unlock(_);               // !unknown-belief
                 ?world::enemy(_, _).             // !unknown-belief""")
        self.assertIn("the world has no percept world::unlock/1 / unlock(Object) is an action",
                      said)
        self.assertEqual(said[:2], [
            "the world has no percept world::holdng/1 / did you mean holding?",
            "the world has no percept world::at/2 / there is at(Actor, X, Y)"])

    def test_a_library_may_serve_other_worlds_too(self):
        self.check(self.SETTINGS, a='{ include("_lib.asl") }', _lib="""
            +!fight : world::enemy(_, _) <- world::strike(1);
                world::relase(sword).  // !unknown-action""")

    def test_a_host_may_add_to_the_world(self):
        self.write("host.cpp", 'layer->add_action("polish", 1, polish);')
        self.check(self.SETTINGS, a="!g. +!g <- world::polish(bolt).")

    def test_a_world_file_that_cannot_be_read_is_said_once(self):
        self.write("w.toml", "version = ")
        self.write("p.mas2j", f"MAS p {{ {self.SETTINGS} agents: a; }}")
        self.write("a.asl", "!g. +!g : world::friend(_, _) <- world::unlock(door).")
        [found] = self.findings("p.mas2j")
        self.assertEqual((found["name"], found["message"][:9]), ("load", "w.toml:1:"))

    def test_it_knows_each_percept_that_the_layer_gives_to_one_agent(self):
        code = "".join(path.read_text("utf-8") for folder in ("world", "jobs", "venue")
                       for path in (ROOT / "stdlib" / folder).glob("*.cpp"))
        names = set(re.findall(r'show_to\([^;]*?(?:literal\(|Atom\{)"(\w+)"', code))
        self.assertGreater(len(names), 10)
        listed = set(re.findall(r"^world::(\w+)", self.conatus("doc", "world").stdout, re.M))
        self.assertEqual(names - listed, set())
