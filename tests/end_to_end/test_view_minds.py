import itertools

from support import CommandTest
from test_view import needs_viewer
from viewing import Viewer, first

BELIEFS = """price(tea, 3). price(tea, 30). old_price(tea, 3). price(jam, jam).
    price(jam, 4)[source(bob), fresh]. ~price(gin, 1). shop::price(rum, 9)[source(bobby)].
    offer(ann, [price(pie, 2)]). motto("Tea for two"). dear(X) :- price(X, P) & P > 9."""


@needs_viewer
class Minds(CommandTest):
    def view(self, source, *flags):
        self.write("a.asl", source)
        viewer = Viewer(self, "run", "a.asl", "--view", "--clock=virtual", "--speed=1e9", *flags)
        viewer.wait_for_end()
        return viewer

    def post(self, viewer, goal, **agent):
        number = viewer.ask("goal", goal=goal, **(agent or {"agent": "a"}))["goal"]
        viewer.wait_for_end()
        return viewer.ask("progress", goals=[number])[0]

    def test_a_false_condition_is_followed_down_into_the_rules(self):
        cases = {
            "cash(9)": [],
            "can_buy(tea)": [
                "0 in the rule for can_buy(Item), affords(5) is false",
                "1 in the rule for affords(Price), (3 >= 5) is false",
                "0 the rule for can_buy(water) does not match"],
            "price(Item, _) & can_buy(Item)": [
                "0 in the rule for can_buy(Item), affords(5) is false",
                "1 in the rule for affords(Price), (3 >= 5) is false",
                "0 the rule for can_buy(water) does not match"],
            "cash(9) | cash(8) | cash(C) & affords(C + 1)": [
                "0 cash(9) is false", "0 cash(8) is false", "0 affords((3+1)) is false",
                "1 in the rule for affords(Price), (3 >= 4) is false"],
            "not poor": [
                "0 poor is true",
                "1 poor follows from not (affords(4))",
                "2 in the rule for affords(Price), (3 >= 4) is false"],
            "affords(1)[source(bob)]": [
                "0 in the rule for affords(Price), the body holds, "
                "but the annotations do not match"],
            "next(1, 3)": ["0 in the rule for next(N,(N+1)), (3 = (1+1)) is false"],
            "not (cash(9) | cash(8) | poor)": [
                "0 (cash(9) | (cash(8) | poor)) is true",
                "1 poor is true",
                "2 poor follows from not (affords(4))",
                "3 in the rule for affords(Price), (3 >= 4) is false"],
            "cash(3) & (not stuck)": [
                "0 stuck is true",
                "1 stuck follows from not ((cash(3) & affords(7)))",
                "2 affords(7) is false",
                "3 in the rule for affords(Price), (3 >= 7) is false"],
            "lucky": [
                "0 in the rule for lucky, affords(6) is false",
                "1 in the rule for affords(Price), (3 >= 6) is false",
                "0 in the rule for lucky, .random(X) is not tested again, "
                "since it may have effects"],
            "down(20)": [*(f"{depth} in the rule for down(N), down(({20 - depth}-1)) is false"
                           for depth in range(8)), "8 …"],
        }
        viewer = self.view("""cash(3). price(tea, 5). price(gin, 9). !go.
            can_buy(Item) :- price(Item, Price) & affords(Price).
            can_buy(water) :- thirsty.
            affords(Price) :- cash(Cash) & Cash >= Price.
            poor :- not affords(4).
            next(N, N + 1) :- N > 0.
            stuck :- not (cash(3) & affords(7)).
            lucky :- affords(6) & .random(X) & X > 0.5.
            lucky :- .random(X) & X > 2.
            down(N) :- N > 0 & down(N - 1).
            """ + "".join(f"+!go : {context}.\n" for context in cases) + "+!go.")
        verdicts = viewer.ask("mind", agent="a")["decisions"][0]["verdicts"][:-1]
        for (context, expected), verdict in zip(cases.items(), verdicts, strict=True):
            with self.subTest(context=context):
                self.assertEqual([f"{each['depth']} {each['text']}" for each in verdict["causes"]],
                                 expected)
                self.assertEqual(verdict["plan"], f"+!go : {context}")
        self.assertEqual([each["place"]["line"] for each in verdicts[1]["causes"]], [2, 4, 3])

    def test_a_condition_that_may_have_effects_is_named_and_not_tested_again(self):
        viewer = self.view("""todo(.abolish(spare)). chance(_) :- .random(X) & X > 2. !go.
            +!go : todo(Formula) & Formula & false.
            +!go : N = 2 & math.random > N.
            +!go : chance(math.random).
            +!go.""")
        verdicts = viewer.ask("mind", agent="a")["decisions"][0]["verdicts"][:-1]
        ending = " is false; not tested again, since it may have effects"
        self.assertEqual([(each["reason"], each["causes"]) for each in verdicts], [
            (".abolish(spare) or a later condition" + ending, []),
            ("(math.random > 2)" + ending, []),
            ("chance(math.random)" + ending, [])])

    def test_beliefs_are_found_by_term_pattern_source_and_text(self):
        self.write("b.asl", BELIEFS)
        viewer = self.view(BELIEFS + '!go. +!go <- .create_agent(b, "b.asl"); .wait(1); '
                           ".kill_agent(b).")
        jam, rum = "price(jam,4)[fresh]", "shop::price(rum,9)"
        for agent, (search, expected) in itertools.product("ab", {
            "price(tea, 3)": ["price(tea,3)"],
            " price( tea , 3.0 ). ": ["price(tea,3)"],
            "price(tea, N)": ["price(tea,3)", "price(tea,30)"],
            "price(X, X)": ["price(jam,jam)"],
            "price(_, 9)": [rum],
            "shop::price(_, _)": [rum],
            "~price(_, _)": ["~price(gin,1)"],
            "price(pie, _)": ["offer(ann,[price(pie,2)])"],
            "price(_, _)[source(bob)]": [jam],
            "price[fresh]": [jam],
            "source(bob)": [jam],
            "[source(bob)]": [jam],
            "_[source(bobby)]": [rum],
            "BOB": [jam, rum],
            "price(jam, ": ["price(jam,jam)", jam],
            "tea for": ['motto("Tea for two")'],
            "price(tea, 4)": [],
        }.items()):
            with self.subTest(agent=agent, search=search):
                found = viewer.ask("mind", agent=agent, search=search)["beliefs"]["items"]
                self.assertCountEqual([each["text"] for each in found], expected)

    def test_a_posted_goal_tells_how_it_ended(self):
        viewer = self.view("""+!good <- !inner. +!inner. +!bad <- ?nothing. +!picky : false.
            +!deep <- !bad; .print(no). +!saved <- .fail. -!saved.
            +!count(0, End) <- End. +!count(N, End) <- !count(N - 1, End).
            +!quit <- .drop_intention(quit); .print(no). +!stay <- .wait(false).
            +!cut <- .succeed_goal(cut); .fail. +!fork <- (.wait(5) |&| .fail).
            +!limp <- .fail. -!limp <- .wait(false). +!die <- .kill_agent(a); .wait(5).""")
        for goal, state, formula in (
            ("good", "achieved", ""), ("bad", "failed", "?nothing"), ("picky", "failed", ""),
            ("unknown", "failed", ""), ("deep", "failed", "!bad"), ("saved", "handled", ".fail"),
            ("count(99, true)", "achieved", ""), ("count(99, .fail)", "failed", "End"),
            ("quit", "dropped", None), ("cut", "achieved", ""), ("fork", "failed", None),
            ("stay", "under_way", ""), ("limp", "handled", ".fail"), ("die", "dropped", None),
        ):
            with self.subTest(goal):
                progress = self.post(viewer, goal)
                self.assertEqual(progress["state"], state)
                if formula is not None:
                    self.assertEqual(progress["formula"], formula)

    def test_a_decision_tells_how_its_plan_ended(self):
        viewer = self.view("""!go. +!go <- !fine; +news; !!stay. +!fine. +news <- .fail.
            +!stay <- .wait(false).""")

        def states():
            return {each["event"]: each["progress"]["state"]
                    for each in viewer.ask("mind", agent="a")["decisions"]}

        self.assertEqual(states()["+!fine"], "achieved")
        self.assertEqual(states()["+news"], "failed")
        self.post(viewer, "stay")
        self.assertEqual(states()["+!stay"], "under_way")
        viewer.ask("query", agent="a", formula=".drop_all_intentions")
        self.assertEqual(states()["+!stay"], "dropped")

    def test_a_poll_sleeps_although_its_agent_is_shown(self):
        self.write("a.asl", """!poll. !end. +!poll : done <- .print(ok). +!poll <- !poll.
            +!end <- .wait(1); +done.""")
        viewer = Viewer(self, "run", "a.asl", "--view", "--paused", "--clock=virtual",
                        "--limit=instant=100000")
        viewer.ask("mind", agent="a")
        viewer.ask("play")
        viewer.wait_for_end()
        self.assertEqual(viewer.finish(), ("[a] ok\n", ""))

    def test_agents_of_one_name_stay_apart(self):
        self.write("t.asl", "+job(J) <- .send(a, tell, got(J)); .wait(false). +!end.")
        viewer = self.view("""!hire(1). +!next <- .kill_agent(t); !hire(2).
            +!hire(J) <- .create_agent(t, "t.asl"); .send(t, tell, job(J)).""")
        viewer.ask("break", agent="t", event="+job")
        self.post(viewer, "next")
        later, killed = viewer.ask("agents", search="T")["items"]
        self.assertEqual([later["label"], killed["label"]], ["t (2)", "t"])
        for job, agent in enumerate((killed, later), 1):
            mind = viewer.ask("mind", id=agent["id"])
            self.assertEqual(mind["beliefs"]["items"], [{"text": f"job({job})", "sources": ["a"]}])
            self.assertEqual(mind["intentions"]["total"], 1)
            self.assertEqual(len(mind["decisions"]), 1)
            talk = viewer.ask("mind", agent="a", partner=agent["label"])["messages"]
            for messages in (mind["messages"], talk):
                self.assertEqual([each["content"] for each in messages["items"]],
                                 [f"got({job})", f"job({job})"])
        self.assertIn("t has been killed", viewer.ask("goal", id=killed["id"], goal="end"))
        self.assertEqual(self.post(viewer, "end", id=later["id"])["state"], "achieved")

    def test_chatter_does_not_push_out_a_quiet_agents_messages(self):
        self.write("q.asl", "")
        viewer = self.view(f"""!go. +!go <- .create_agent(q, "q.asl"); .send(q, tell, hello);
            for (.range(_, 1, 21000)) {{ .send(a, tell, n("{'x' * 1700}")) }}.""")
        self.assertEqual(viewer.ask("mind", agent="q")["messages"]["total"], 1)
        messages = viewer.ask("mind", agent="a")["messages"]
        self.assertGreater(messages["dropped"], 0)
        self.assertEqual(messages["dropped"] + messages["total"], 21001)

    def test_any_number_of_pages_are_served(self):
        viewer = self.view("+!say <- .print(hello).")
        pages = [viewer.records() for _ in range(150)]
        for page in pages:
            self.assertEqual(next(page)["kind"], "header")
        self.post(viewer, "say")
        for page in pages:
            self.assertEqual(first(page, kind="print")["text"], "hello")

    def test_the_usual_ports_are_taken_in_turn(self):
        ports = {Viewer(self, "view").address.port for _ in range(2)}
        self.assertEqual(len(ports), 2)
        self.assertLessEqual(ports, set(range(24680, 24780)))

    def test_the_real_clock_starts_after_loading(self):
        self.write("a.asl", "!go. +!go <- .print(hello).")
        self.conatus("run", "a.asl", "--trace=t.jsonl")
        times = [each["t"] for each in self.json_lines("t.jsonl")[1:]]
        self.assertEqual(times[0], 0)
        self.assertEqual(times, sorted(times))
