"""A project's Java at run time. tests/conformance/java has what Jason does alike."""

import os

from java_support import REPORT, JavaTest

VIRTUAL = "--clock=virtual"
CLOCKS = ("--clock=real", VIRTUAL)


class Exceptions(JavaTest):
    def test_one_in_an_action_fails_the_goal_and_names_the_line(self):
        self.world("return 1 / action.getArity() > 0;")
        self.action("my.first", "return args[0] != null;")
        for call, report in (
            ("act", "action_failed: java.lang.ArithmeticException: / by zero, at World.java:4"),
            ("my.first", "unknown: java.lang.ArrayIndexOutOfBoundsException: Index 0 out of "
                         "bounds for length 0, at first.java:3"),
        ):
            self.project(f"!main. +!main <- {call}. {REPORT}")
            self.assertEqual(self.printed(), [report])

    def test_endless_recursion_fails_one_goal(self):
        self.action("my.deep", "return execute(ts, un, args);")
        self.project(f"!main. +!main <- my.deep. {REPORT}")
        self.assertEqual(self.printed(), ["unknown: java.lang.StackOverflowError, at deep.java:3"])

    def test_one_in_init_ends_the_run(self):
        self.world(init='Integer.parseInt("many");')
        self.project("!main. +!main <- .print(up).")
        self.assertIn('NumberFormatException: For input string: "many", at World.java:3',
                      self.refusal())


class Percepts(JavaTest):
    WATCH = "+steady <- .print(came). -steady <- .print(went)."

    def test_no_agent_sees_the_gap_in_a_slow_refill(self):
        self.world('clearPercepts(); nap(20); addPercept(of("steady")); return true;',
                   init='addPercept(of("steady"));')
        self.project(f"!main. !busy. +!main <- act; act; act; +done. {self.WATCH}"
                     "+!busy <- while (not done) { ?steady; .wait(1) }.")
        for clock in CLOCKS:
            self.assertEqual(self.printed(clock), ["came"])

    def test_nor_while_an_action_computes(self):
        self.world('clearPercepts(); addPercept(of("first")); long start = System.nanoTime(); '
                   'while (System.nanoTime() - start < 1.2e9); addPercept(of("steady")); '
                   "return true;", init='addPercept(of("steady"));')
        self.project(f"!main. +!main <- act. {self.WATCH}")
        self.assertEqual(self.printed(), ["came"])

    def test_nor_in_that_of_the_environments_own_thread(self):
        self.world(init="""new Thread(() -> {
            for (int n = 1; n <= 2000; n++) {
              clearPercepts();
              addPercept(of("count(" + n + ")"));
              addPercept(of("steady"));
            }
          }).start();""")
        self.project(f"+count(2000) <- .print(last). {self.WATCH}")
        self.assertCountEqual(self.printed(), ["came", "last"])

    def test_what_an_action_shows_before_it_sleeps_is_seen_meanwhile(self):
        self.world('addPercept(of("busy")); nap(5000); removePercept(of("busy")); return true;')
        self.project("!main. +!main <- act. +busy <- .print(conatus.seconds). "
                     "-busy <- .print(conatus.seconds).")
        self.assertEqual(self.printed(VIRTUAL), ["0", "5"])

    def test_one_that_is_mutated_shows_with_the_next_change(self):
        self.world('level.setTerm(0, new NumberTermImpl(2)); addPercept(of("b")); return true;',
                   init="addPercept(level);", members='Literal level = of("level(1)");')
        self.project("!main. +!main <- act; .findall(N, level(N), All); .print(All).")
        self.assertEqual(self.printed(), ["[2]"])


class Time(JavaTest):
    def test_sleep_follows_the_virtual_clock_and_holds_one_intention(self):
        self.world("nap(3_600_000); return true;")
        self.action("my.rest", "Thread.sleep(60_000); return true;")
        self.project("!g(hour). !g(minute). +!g(What) <- if (What == hour) { act } "
                     'else { my.rest }; .print(What, " ", conatus.seconds).')
        self.assertEqual(self.printed(VIRTUAL), ["minute 60", "hour 3600"])

    def test_an_action_may_spin_until_another_agent_acts(self):
        self.java("World", "Environment", """volatile boolean isOpen;
            public boolean executeAction(String agent, Structure action) {
              if (agent.equals("b")) isOpen = true;
              while (!isOpen) {}
              return true;
            }""")
        self.write("b.asl", "!main. +!main <- .wait(20); act.")
        self.project("!main. +!main <- act; .print(through).", agents="a; b;")
        self.assertEqual(self.printed(), ["through"])

    def test_an_action_that_sleeps_knows_its_intention(self):
        self.action("my.goal", "Thread.sleep(1); return un.unifies(args[0], new Atom(ts.getC()"
                    ".getSelectedIntention().peek().getTrigger().getLiteral().getFunctor()));")
        self.project("!main. +!main <- my.goal(G); .print(G).")
        self.assertEqual(self.printed(), ["main"])

    def test_a_seed_repeats_a_run_with_threads_and_random_numbers(self):
        self.world('nap(new Random().nextInt(100)); addPercept(of(agent + Math.round(1e6 * '
                   'Math.random()))); return true;', init="""new Thread(() -> {
                     for (int n = 0; n < 9; n++) { nap(30); addPercept(of("tick" + n)); }
                   }).start();""")
        self.project("!main. +!main <- act; act; act. +Percept <- .print(Percept).", agents="a #3;")
        runs = [self.printed(VIRTUAL, f"--seed={seed}") for seed in (1, 1, 2)]
        self.assertEqual(len(runs[0]), 3 * (9 + 9))
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], runs[2])


class Endings(JavaTest):
    FOR_EVER = "new Thread(() -> { while (true) nap(10); }).start();"
    STOP = 'public void stop() { System.out.println("stopped"); }'

    def test_the_environment_is_stopped_whatever_its_threads_do(self):
        self.world(init=self.FOR_EVER, members=self.STOP)
        self.project("!main. +!main <- .print(up); .stopMAS.")
        for clock in CLOCKS:
            self.assertEqual(self.printed(clock), ["up", "stopped"])

    def test_the_run_ends_when_the_last_thread_has(self):
        self.world(init='new Thread(() -> { nap(50); addPercept(of("late")); }).start();',
                   members=self.STOP)
        self.project("+late <- .print(late).")
        for clock in CLOCKS:
            self.assertEqual(self.printed(clock), ["late", "stopped"])

    def test_the_run_ends_though_percepts_are_computed_and_an_action_sleeps(self):
        self.world("nap(10); acts++; return true;", members="""volatile int acts;
            public Collection<Literal> getPercepts(String agent) {
              return List.of(of("acts(" + acts + ")"));
            }""")
        self.project("+acts(N) <- .print(N); if (N < 2) { act }.")
        self.assertEqual(self.printed(), ["0", "1", "2"])

    def test_system_exit_stops_the_run_in_good_order(self):
        self.world("System.exit(3); return true;", members=self.STOP)
        self.project("!main. +!main <- .print(up); act; .print(beyond).")
        result = self.conatus("run", ".")
        self.assertEqual((result.stdout, result.returncode), ("[a] up\nstopped\n", 3))
        self.assertRegex(result.stderr, r"\Anote: the program stopped with status 3.*\n\Z")


class Calls(JavaTest):
    def test_long_arguments_results_and_lists_of_answers(self):
        self.action("my.twice",
                    "return un.unifies(args[1], ASSyntax.createList(args[0], args[0]));")
        self.action("my.item", """List<Unifier> answers = new ArrayList<>();
            for (Term each : (ListTerm) args[0]) {
              Unifier answer = un.clone();
              if (answer.unifies(args[1], each)) answers.add(answer);
            }
            return answers.iterator();""")
        self.project("""!main. +!main <- for (.member(Size, [0, 16, 17, 1000, 5000])) {
            .findall(f(N, -N), .range(N, 1, Size), Items);
            my.twice(Items, [Items, Items]);
            my.twice(Items, Both); Both == [Items, Items];
            .findall(f(X, Y), my.item(Items, f(X, Y)), Items);
            .print(.count(my.item(Items, _))) }.""")
        self.assertEqual(self.printed(), ["0", "16", "17", "1000", "5000"])

    def test_a_list_that_is_filled_after_it_is_unified(self):
        self.action("my.late", """ListTerm list = new ListTermImpl();
            un.unifies(args[0], list);
            return list.add(ASSyntax.parseTerm("f(1 + 2)"));""")
        self.project("!main. +!main <- my.late(L); .print(L).")
        self.assertEqual(self.printed(), ["[f(3)]"])

    def test_variables_keep_their_identity_however_many_there_are(self):
        self.action("my.reversed", "return un.unifies(args[1], ((ListTerm) args[0]).reverse());")
        self.project("""!main. +!main <- for (.member(Size, [2, 8, 9, 300])) {
            .findall(_, .range(_, 1, Size), Open); .findall(N, .range(N, 1, Size), Numbers);
            my.reversed(Open, Other); Other = Numbers; .reverse(Numbers, Wanted); Open == Wanted;
            .print(Size) }.""")
        self.assertEqual(self.printed(), ["2", "8", "9", "300"])

    def test_every_kind_of_term_comes_back_as_it_went(self):
        self.action("my.same", "return un.unifies(args[0], args[1]);")
        self.project("""!main. +!main <- for (.member(X, [café("日本", -0.5), ~p(1)[a, b], n::q, [],
            [1, [2]], "", true, {+!g : c <- .print(1)}])) { my.same(X, Y); X == Y };
            my.same([H | T], L); T = [2]; H = 1; my.same(g(A, B, 3), g(B, C, C)); .print(L, A).""")
        self.assertEqual(self.printed(), ["[1,2]3"])

    def test_lazy_answers_may_be_objects_and_may_never_end(self):
        self.action("my.boxes", """return java.util.stream.Stream.iterate(0, n -> n + 1).map(n -> {
              Unifier answer = un.clone();
              answer.unifies(args[0], new VarTerm("Own"));
              answer.unifies(new VarTerm("Own"), new NumberTermImpl(n));
              answer.unifies(args[1], new ObjectTermImpl(new StringBuilder("box" + n)));
              return answer;
            }).iterator();""")
        self.project("!main. +!main : my.boxes(N, Box) & N == 5000 <- .print(Box).")
        self.assertEqual(self.printed(), ["box5000"])


class Windows(JavaTest):
    def test_with_no_display_a_view_is_made_and_the_grid_is_traced(self):
        self.java("Model", "GridWorldModel",
                  "static final int COIN = 8; Model() { super(3, 2, 1); add(COIN, 2, 1); }")
        self.world("model.setAgPos(0, 1, 0); return true;", members="Model model = new Model();",
                   init="""GridWorldView view = new GridWorldView(model, "Room", 300);
                     view.add(new javax.swing.JButton("Go"));
                     view.setVisible(true);
                     new javax.swing.JFrame("Log").pack();""")
        self.project("!main. +!main <- act; .print(moved).")
        headless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.assertEqual(self.printed("--trace=t.jsonl", env=headless), ["moved"])
        self.assertEqual([{name: value for name, value in each.items() if name != "t"}
                          for each in self.json_lines("t.jsonl") if "grid" in each["kind"]],
                         [{"kind": "grid", "width": 3, "height": 2},
                          {"kind": "grid_cell", "x": 2, "y": 1, "label": "coin"},
                          {"kind": "grid_piece", "name": "agent0", "x": 1, "y": 0}])

    def test_an_inner_model_takes_its_labels_from_the_outer_class(self):
        self.world(init="new Model();", members="""static final int LITTER = 16;
            class Model extends GridWorldModel {
              Model() { super(1, 1, 0); add(LITTER, 0, 0); }
            }""")
        self.project("")
        self.printed("--trace=t.jsonl")
        self.assertEqual([each["label"] for each in self.json_lines("t.jsonl")
                          if each["kind"] == "grid_cell"], ["litter"])


class Customisations(JavaTest):
    def test_a_function(self):
        self.java("my.Twice", "DefaultArithFunction", """
            public String getName() { return "twice"; }
            public boolean checkArity(int count) { return count == 1; }
            public double evaluate(TransitionSystem ts, Term[] args) throws Exception {
              return 2 * ((NumberTerm) args[0]).solve();
            }""")
        self.project('{register_function("my.Twice")} !main. '
                     "+!main : twice(2) == 4 <- .print(twice(twice(3)) + 1).")
        self.assertEqual(self.printed(), ["13"])

    def test_an_object_goes_to_another_agent_and_back_into_java(self):
        self.action("my.make", 'return un.unifies(args[0], new ObjectTermImpl(new '
                               'StringBuilder("x")));')
        self.action("my.add", '((StringBuilder) ((ObjectTerm) args[0]).getObject()).append("y"); '
                              "return true;")
        self.project("!main. +!main <- my.make(B); .send(a, achieve, fill(B)). "
                     "+!fill(B) <- my.add(B); .print(B).")
        self.assertEqual(self.printed(), ["xy"])

    def test_a_directive(self):
        self.java("Loud", "jason.asSyntax.directives.DefaultDirective", """
            public Agent process(Pred directive, Agent outer, Agent inner) {
              for (Plan each : inner.getPL()) {
                each.getBody().add(0, new PlanBodyImpl(PlanBody.BodyType.internalAction,
                    Literal.parseLiteral(".print(" + directive.getTerm(0) + ")")));
              }
              return inner;
            }""")
        self.write("p.mas2j", "MAS p { agents: a; directives: loud = Loud; }")
        self.write("a.asl", "!main. {begin loud(hey)} +!main <- .print(ho). {end}")
        self.assertEqual(self.printed(), ["hey", "ho"])

    def test_a_belief_base_sees_each_change(self):
        self.java("Censor", "DefaultBeliefBase", """
            String banned;
            public void init(Agent agent, String[] args) { banned = args[0]; }
            public boolean add(int index, Literal belief) throws JasonException {
              return !banned.equals(belief.getFunctor()) && super.add(index, belief);
            }""")
        self.java("Mine", "Agent", 'public void initAg() { addInitialBel(new LiteralImpl("a")); }')
        self.project("!main. +!main <- +b; +c; if (a & b & not c) { .print(filtered) }.",
                     agents="a agentClass Mine beliefBaseClass Censor(c);")
        self.assertEqual(self.printed(), ["filtered"])

    def test_beliefs_persist_from_one_run_to_the_next(self):
        self.project("!main. +!main : runs(N) <- -+runs(N + 1); .print(N). +!main <- +runs(1).",
                     agents="a beliefBaseClass jason.bb.TextPersistentBB;")
        self.assertEqual([self.printed() for _ in range(3)], [[], ["1"], ["2"]])

    def test_a_created_agent_has_its_classes(self):
        self.java("Eyes", "AgArch", """
            public Collection<Literal> perceive() {
              return new ArrayList<>(List.of(Literal.parseLiteral("sees(" + getAgName() + ")")));
            }""")
        self.write("b.asl", "+sees(What) <- .print(What).")
        self.project('!main. +!main <- .create_agent(b, "b.asl", [agentArchClass("Eyes")]).')
        self.assertEqual(self.printed(), ["[b] b"])

    def test_load_as_may_add_a_source_but_not_replace_it(self):
        def load(*names):
            self.java("Mine", "Agent", "public void loadAS(String own) throws Exception { "
                      + "".join(f'super.loadAS("{each}");' for each in names) + "}")

        self.write("more.asl", "extra(2).")
        self.project("!main. +!main : extra(N) <- .print(N).", agents="a agentClass Mine;")
        load("a.asl", "more.asl")
        self.assertEqual(self.printed(), ["2"])
        load("more.asl")
        result = self.conatus("run", ".")
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, "Mine.loadAS does not load .*a.asl")

    def test_a_goal_listener(self):
        self.java("Mine", "Agent implements GoalListener", """
            public void initAg() { super.initAg(); getTS().addGoalListener(this); }
            public void goalFailed(Trigger goal, Term reason) {
              System.out.println(goal.getLiteral().getFunctor());
            }""")
        self.project("!main. +!main <- !risky. +!risky <- .fail. -!risky.",
                     agents="a agentClass Mine;")
        self.assertEqual(self.printed(), ["risky"])

    def test_an_action_may_listen_to_an_agent_that_has_no_class(self):
        self.action("my.watch", """ts.addGoalListener(new GoalListener() {
              public void goalFailed(Trigger goal, Term reason) { System.out.println("failed"); }
            });
            return true;""")
        self.project("!main. +!main <- my.watch; !risky. +!risky <- .fail. -!risky.")
        self.assertEqual(self.printed(), ["failed"])

    def test_a_listener_hears_every_agents_messages(self):
        self.java("Ear", "AgArch", """
            public void init() {
              jason.infra.local.LocalAgArch.addMsgListener(m -> System.out.println(
                  m.getSender() + " " + m.getIlForce() + " " + m.getReceiver()));
            }""")
        self.write("b.asl", "!main. +!main <- .send(c, askOne, age(_), age(N)); .print(N).")
        self.write("c.asl", "age(7).")
        self.project("", agents="a agentArchClass Ear; b; c;")
        self.assertCountEqual(self.printed(), ["b askOne c", "c tell b", "[b] 7"])


class Revision(JavaTest):
    def revise(self, body, source, agents="a agentClass Mine;"):
        self.java("Mine", "Agent", "public List<Literal>[] brf(Literal add, Literal del, "
                                   f"Intention i) throws RevisionFailedException {{ {body} }}")
        self.project(source, agents=agents)
        return self.printed()

    def test_brf_may_remove_what_contradicts_a_belief(self):
        self.assertEqual(self.revise(
            "return super.brf(add, add != null ? add.copy().setNegated(add.negated()) : del, i);",
            """~wet. !main. +!main <- +wet; .wait(1); if (not ~wet) { .print(consistent) }.
               +wet <- .print(came). -~wet <- .print(went)."""), ["came", "went", "consistent"])

    def test_brf_may_refuse_a_change_from_a_plan_or_a_message(self):
        self.write("b.asl", "!main. +!main <- .send(a, tell, [lie, news]).")
        self.assertEqual(self.revise(
            'return del != null || add.getFunctor().equals("lie") ? null : super.brf(add, del, i);',
            "kept. +lie <- .print(lie). -kept <- .print(lost). "
            "+news <- +lie; -kept; if (kept & not lie) { .print(same) }.",
            agents="a agentClass Mine; b;"), ["same"])

    def test_the_event_has_what_brf_adds_and_the_intention_waits_for_it(self):
        self.assertEqual(self.revise(
            'add.addAnnot(Literal.parseLiteral("by(" + i.peek().getTrigger().getLiteral()'
            '.getFunctor() + ")")); return super.brf(add, del, i);',
            "!main. +!main <- +b; ?b[by(G)]; .print(after). +b[by(G)] <- .wait(5); .print(G)."),
            ["main", "after"])

    def test_buf_may_filter_percepts(self):
        self.java("Mine", "Agent", """
            public int buf(Collection<Literal> seen) {
              if (seen != null) seen.removeIf(each -> each.getFunctor().equals("noise"));
              return super.buf(seen);
            }""")
        self.world('clearPercepts(); addPercept(of("noise")); return true;',
                   init='addPercept(of("noise"), of("light"));')
        self.write("b.asl", "+noise <- .print(noise).")
        self.project("+noise <- .print(noise). +light <- .wait(5); act. -light <- .print(dark).",
                     agents="a agentClass Mine; b;")
        self.assertEqual(self.printed(), ["[b] noise", "dark"])

    def test_a_chain_of_belief_bases(self):
        self.java("Echo", "ChainBBAdapter", """
            public boolean remove(Literal belief) {
              System.out.println("forgets " + belief.getFunctor());
              return nextBB.remove(belief);
            }""")
        self.project("""!main. +!main : price(tea, N) <- +price(tea, N + 1); +b; -b;
                          .findall(P, price(tea, P), All); .print(All).
                        +!main <- +price(tea, 1).""",
                     agents="a beliefBaseClass jason.bb.ChainBB(Echo, jason.bb.TextPersistentBB, "
                            'jason.bb.IndexedBB("price(key, _)"));')
        self.assertEqual([self.printed() for _ in range(3)],
                         [[], ["forgets b", "[2]"], ["forgets b", "[3]"]])


class Names(JavaTest):
    def test_a_class_takes_the_place_of_a_built_in_action_or_function(self):
        for name in ("grid.position", "random.choice"):
            self.action(name, 'return un.unifies(args[0], new Atom("mine"));')
        self.project("!main. +!main <- grid.position(A); random.choice(B); .print(A, B).")
        self.assertEqual(self.printed(), ["minemine"])
