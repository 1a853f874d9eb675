from venues import WORKER, VenueTest, script


def two_rooms(door="", more="", settings=""):
    return f"""version = 2
rooms = [{{ name = "west", box = [[0, 0], [5, 6]], walls = true }},
         {{ name = "east", box = [[5, 0], [10, 6]], walls = true }}]
objects = [{{ class = "door", at = [5, 5] {door} }},
           {{ class = "actor", name = "a", at = [4.5, 1] }},
           {{ class = "actor", name = "b", at = [5.5, 1], skills = ["keys"] }}, {more}]
[settings]
step = 0
{settings}
[classes]
crate = {{ is = "container", properties = {{ shape = "box" }} }}
bolt = {{ is = "product" }}
[actions.unlock]
on = "door"
requires = {{ locked = true }}
sets = {{ locked = false }}
skill = "keys"
time = 3
"""


def open_floor(objects, more=""):
    return f"version = 2\nobjects = [{objects}]\n{more}\n[settings]\nstep = 0"


def body(name, x, y):
    return f'{{ class = "actor", name = "{name}", at = [{x}, {y}] }},'


BOTH_WAYS = ("avoidance = true", "avoidance = false")
SEEN = '+!seen <- .findall(W, world::at(W, _, _), All); .sort(All, Sorted); .print(Sorted).'


class Walls(VenueTest):
    def test_sight_speech_and_reach_stop_at_a_wall(self):
        crate = '{ class = "crate", at = [5.4, 2] }, { class = "bolt", in = "crate" }'
        a = script("""!seen; !try(tell(b, "psst")); !try(shout(b, "hey")); !try(chat(b));
            go([4.7, 2]); !try(pick(bolt)); .print(.count(world::in(_, _)));
            if (not world.near(a, b) & not world.sees(a, b)) { .print(apart) };
            go(crate); !seen; .print(.count(world::in(_, _))); tell(b, "hello");
            pick(bolt)""", SEEN)
        for settings in BOTH_WAYS:
            self.assertEqual([line[4:] for line in self.printed(two_rooms("", crate, settings),
                                                                {"a": a, "b": ""})],
                             ["[a]", "unheard(b)", "unheard(b)", "too_far(b)",
                              "too_far(crate)", "0",
                              "apart", "[a,b]", "1"])

    def test_a_shut_door_stops_sight_and_lets_a_walker_through(self):
        a = script("""go([3, 5]); .wait(9000); !seen; set(door, open, true); !seen;
            set(door, open, false); !seen; go([6, 5]);
            ?world::in_room(a, Room); .print(Room)""", SEEN)
        for settings in BOTH_WAYS:
            self.assertEqual(self.printed(two_rooms(", open = false", "", settings),
                                          {"a": a, "b": script("go([8, 5])")}),
                             ["[a] [a]", "[a] [a,b]", "[a] [a]", "[a] east"])

    def test_a_locked_door_is_unlocked_by_an_action_that_is_data(self):
        a = script("""!try(go([8, 1])); go(door); !try(unlock(door)); !try(unlock(b));
            .wait(world::property(door, locked, false)); go([8, 1]); .print(through)""")
        b = script("""!try(unlock(door)); .wait(9000); go(door); unlock(door); !try(unlock(door));
            .print(world.time_spent(b, unlock))""")
        for settings in BOTH_WAYS:
            self.assertCountEqual(
                self.printed(two_rooms(", locked = true", "", settings), {"a": a, "b": b}),
                ["[a] no_route([8,1])", "[a] unskilled(keys)", "[a] not_a(door,b)", "[a] through",
                 "[b] too_far(door)", "[b] unmet(locked)", "[b] 3"])

    def test_a_refusal_is_explained_in_words(self):
        a = script("go(door); unlock(door)", "-!main[error_msg(Why)] <- .print(Why).")
        result = self.run_world(two_rooms(), {"a": a, "b": script("go(door); unlock(door)")})
        self.assertEqual(result.stdout, "[a] the actor lacks the skill keys\n")
        self.assertIn("error: the action unlock(door) failed, because the object's property locked "
                      "does not have the value that the action requires\n", result.stderr)
        self.assertIn("help: a failure plan gets the annotation env_failure_reason(unmet(locked))",
                      result.stderr)

    def test_a_walker_is_seen_in_each_room_on_its_way(self):
        rooms = "".join(f'[[rooms]]\nname = "r{x}"\nbox = [[{x}, 0], [{x + 3}, 2]]\n'
                        for x in (0, 3, 6))
        watcher = "+world::in_room(a, Room) <- .print(Room)."
        for settings in BOTH_WAYS:
            self.assertEqual(self.printed(open_floor(body("a", 1, 1), rooms) + "\n" + settings,
                                          {"a": script("go([8, 1])"), "w": watcher}),
                             ["[w] r0", "[w] r3", "[w] r6"])

    def test_a_walk_finds_another_way_or_fails_when_a_door_is_locked(self):
        back = '{ class = "door", name = "back", at = [5, 0.7] }'
        a = script('go([2, 5]); !try(go([8, 5])); ?world::in_room(a, Room); .print(Room)')
        for settings in BOTH_WAYS:
            agents = {"a": a, "boss": script(".wait(6000); set(door, locked, true)")}
            self.assertEqual(self.printed(two_rooms("", "", settings), agents),
                             ["[a] no_route([8,5])", "[a] west"])
            self.assertEqual(self.printed(two_rooms("", back, settings), agents), ["[a] east"])


class Objects(VenueTest):
    def test_they_are_added_moved_changed_and_removed(self):
        boss = script("""add(crate, [2, 3], Box); add(bolt, Box, pin); .print(Box); !length;
            !try(add(crate, [2, 4], pin)); !try(add(crate, [4.5, 1], _)); !try(remove(Box));
            !try(move(a, [1, 1])); !try(remove(door)); !try(set(a, speed, 9));
            move(Box, [1, 5]); !length; ?world::object(Box, crate, X, Y); .print(X, Y);
            set(Box, colour, red); ?world::property(Box, colour, Colour); .print(Colour);
            remove(pin); remove(Box);
            .print(world.count(crate), .count(world::property(Box, _, _)))""",
                      "+!length <- if (world.route_length([1, 3], [3, 3]) > 2.2) { .print(round) }"
                      " else { .print(straight) }.")
        lines = self.printed(two_rooms(), {"a": "", "boss": boss})
        self.assertEqual([line[7:] for line in lines], [
            "crate1", "round", "exists(pin)", "occupied(a)", "in_use(crate1)", "fixed(a)",
            "fixed(door)", "built_in(speed)", "straight", "15", "red", "00"])

    def test_work_takes_time_and_is_counted(self):
        a = script("work(sweep, 4); work(sweep, 1.5); !try(work(sweep, -1)); !try(work(3, 1));"
                   "!now; .print(world.time_spent(a, sweep))")
        self.assertEqual(self.printed(two_rooms(), {"a": a}),
                         ["[a] not_a_time(-1)", "[a] not_an_activity(3)", "[a] 5.5", "[a] 5.5"])


class Avoidance(VenueTest):
    def walk(self, world, agents):
        lines = self.printed(world, agents, "--trace=t.jsonl")
        self.assert_sound("t.jsonl")
        return lines

    def test_one_who_is_alone_takes_no_longer_than_without_it(self):
        self.assertEqual(self.walk(open_floor(body("a", 0, 0)), {"a": script("go([6, 8]); !now")}),
                         ["[a] 10"])

    def test_two_who_meet_pass_each_other(self):
        lines = self.walk(open_floor(body("a", 0, 0) + body("b", 10, 0)),
                          {"a": script("go([10, 0]); !now"), "b": script("go([0, 0]); !now")})
        self.assertEqual([10 < float(line[4:]) < 11 for line in lines], [True, True])

    def test_one_who_stands_in_a_doorway_steps_aside(self):
        lines = self.walk(two_rooms(", width = 0.8"), {
            "b": script("go([5, 5])"), "a": script(".wait(9000); go([8, 5]); .print(through)")})
        self.assertEqual(lines, ["[a] through"])

    def test_two_crowds_change_rooms_through_one_door(self):
        crowds = "".join(f'{{ class = "actor", name = "{name}", count = 12, at = [{x}, 3] }},'
                         for name, x in (("p", 2.5), ("q", 7.5)))
        cross = """.my_name(Me); world.position(Me, [X, Y]); !cross([10 - X, Y]); .print(over)"""
        source = script(cross, """+!cross(To) <- go(To).
                                  -!cross(To)[env_failure_reason(blocked)] <- !cross(To).""")
        self.assertEqual(len(self.walk(two_rooms("", crowds), {"p #12": source,
                                                               "q #12": source})), 24)

    def test_a_seat_is_walked_round_until_it_is_sat_on(self):
        world = open_floor(body("a", 0, 0) + '{ class = "chair", at = [2, 0] }',
                           '[classes]\nchair = { is = "place" }')
        a = script("go([4, 0]); !now; go(chair); sit(chair); "
                   "world.position(a, P); .print(P); go([0, 0])")
        late, seat = self.walk(world, {"a": a})
        self.assertEqual((4.05 < float(late[4:]) < 4.4, seat), (True, "[a] [2,0]"))


class Percepts(VenueTest):
    WORLD = "version = 1\nobjects = [" + body("a", 0, 0) + body("b", 3, 0) + "]"

    def test_one_that_was_never_used_is_there_however_it_is_asked_for(self):
        for query in ("?world::at(b, X, _)", ".belief(world::at(b, X, _))", "?_::at(b, X, _)",
                      ".send(b, askOne, world::at(b, _, _), world::at(_, X, _))",
                      '.term2string(Name, "at"); Q =.. [Name, [b, X, _], []]; ?world::Q',
                      "+world::at(c, 1, 1); ?world::at(b, X, _)",
                      ".findall(B, .belief(world::B), All); .member(at(b, X, _), All)"):
            with self.subTest(query):
                self.assertEqual(self.printed(self.WORLD,
                                              {"a": script(f".wait(9000); {query}; .print(X)"),
                                               "b": script("go([5, 0])")}), ["[a] 5"])

    def test_waits_and_plans_that_come_later_hear_of_changes(self):
        for start in (".wait({+world::at(b, 5, _)}); !now",
                      ".wait(true & world::at(b, 5, _)); !now",
                      '.send(b, askHow, {+world::at(_, _, _)})'):
            with self.subTest(start):
                b = script(".wait(1000); go([5, 0])", "+world::at(b, 5, _) : .my_name(a) <- !now.")
                self.assertEqual(self.printed(self.WORLD, {"a": script(start), "b": b}), ["[a] 3"])

    def test_an_idle_crowd_takes_little_memory(self):
        def peak(count):
            world = ('version = 1\nclasses = { p = { is = "actor" } }\nobjects = [{ class = "p", '
                     f"count = {count}, over = [[0, 0], [100, 100]], columns = 50 }}]")
            return self.peak_bytes(self.run_world(world, {f"p #{count}": script(".wait(1000)")},
                                                  "--stats"))

        self.assertLess((peak(3000) - peak(1)) / 3000, 60_000)


class Orders(VenueTest):
    CLASSES = """
        [classes]
        pill = { is = "product" }
        cpr = { is = "product" }
        m = { is = "resource", supplies = ["pill", "cpr"] }"""
    PATIENT = script("world::order(pill, O); .wait(world::holding(O)); !now; .stopMAS")

    def world(self, objects, more="", version=1):
        people = body("nurse", 3, 1) + body("p", 4, 1)
        return f"version = {version}\nobjects = [{people}{objects}]\n{more}{self.CLASSES}"

    def test_the_nearest_machine_is_the_nearest_by_route(self):
        world = self.world('{ class = "m", name = "behind", at = [6, 1] },'
                           '{ class = "m", at = [1, 1] }',
                           "obstacles = [{ box = [[4.9, -1], [5.1, 38]] }]\n"
                           "settings = { room = [[0, 0], [10, 40]] }")
        self.assertEqual(self.printed(world, {"nurse": WORKER, "p": self.PATIENT}), ["[p] 12"])

    def test_a_task_waits_for_a_specialist_who_is_yet_to_come(self):
        world = self.world('{ class = "m", at = [1, 1] },'
                           '{ class = "actor", name = "surgeon", at = [3, 3], outside = true }')
        nurse = "+!task::allocate(use(O, R), surgeon) <- !task::award(use(O, R), surgeon).\n"
        surgeon = WORKER + script(".wait(60000); world::enter")
        line, = self.printed(world, {"nurse": nurse + WORKER, "surgeon": surgeon,
                                     "p": self.PATIENT})
        self.assertGreater(float(line[4:]), 64)

    def test_a_claim_can_ask_for_urgent_work(self):
        nurse = script(".wait(1000); claim(order(N, _, cpr)); .print(N);"
                       "claim(order(M, _, _)); .print(M)")
        self.assertEqual(self.printed(self.world('{ class = "m", at = [1, 1] }'),
                                      {"nurse": nurse,
                                       "p": script("order(pill, _); order(cpr, _)")}),
                         ["[nurse] 2", "[nurse] 1"])

    def test_an_order_behind_a_locked_door_is_served_once_it_opens(self):
        world = self.world('{ class = "m", at = [8, 1] },'
                           '{ class = "door", at = [6, 1], locked = true }',
                           "walls = [{ box = [[6, -1], [10, 3]] }]", version=2)
        line, = self.printed(world, {"nurse": WORKER, "p": self.PATIENT,
                                     "boss": script(".wait(60000); set(door, locked, false)")})
        self.assertTrue(60 < float(line[4:]) < 75, line)

    def test_outside_a_world_the_stock_waiter_says_what_it_needs(self):
        self.write("m.mas2j", 'MAS m { agents: w "conatus/waiter.asl"; }')
        result = self.conatus("run", "m.mas2j", "--clock=virtual")
        self.assertIn('needs `environment: world("file.toml")`', result.stderr)
