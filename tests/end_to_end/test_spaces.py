"""Grids, planes, networks, published values and ticks."""

import collections
import itertools
import json
import math
import re

from simulating import SimulationTest

REPORT_CELL = '+finish : grid.position(X, Y) <- .print(X, " ", Y).'


class SpaceTest(SimulationTest):
    def answers(self, *arguments, **options):
        """What each agent printed, as JSON, by its number."""
        pairs = (line[2:].split("] ", 1) for line in self.lines(*arguments, **options))
        return {int(number): json.loads(text.replace("a", "")) for number, text in pairs}

    def failure(self, body):
        result = self.run_source(f"!g. +!g <- {body}.", "--strict", "--clock=virtual")
        self.assertEqual(result.returncode, 1, body)
        return result.stderr


class Ticks(SpaceTest):
    def test_each_event_waits_for_every_agent(self):
        program = """+setup <- .print(setup). +tick(N) <- .print(N, " at ", conatus.seconds).
            +phase(P) : me(N) <- for (.range(_, 1, 3000 / N)) { _ = 1 }; .print(P).
            +after_tick(N) <- .print(after(N)). +finish <- .print(finish)."""
        said = [line[5:] for line in self.lines("ticks.start(2, [x, y], 500)", program, 2)]
        self.assertEqual(said[::2], ["setup", "after(0)", "1 at 0.5", "x", "y", "after(1)",
                                     "2 at 1", "x", "y", "after(2)", "finish"])
        self.assertEqual(said[::2], said[1::2])

    def test_a_phase_sees_the_state_that_the_one_before_left(self):
        program = """+setup : me(N) <- space.publish(v, N).
            +phase(P) <- space.publish(v, space.sum(all, v)); .print(P, space.sum(all, v))."""
        self.assertEqual(self.lines("ticks.start(1, [x, y])", program, 2),
                         ["[a1] x3", "[a2] x3", "[a1] y6", "[a2] y6"])

    def test_the_run_ends_quietly_though_agents_wait(self):
        result = self.model("ticks.start(3)", """!live. !other. +!other <- .wait(1e9).
            +!live <- .wait({+tick(N)}); .print(N); !live.""", 1)
        self.assertEqual((result.stdout.split()[1::2], result.stderr), (["1", "2", "3"], ""))

    def test_check_finds_a_phase_that_never_comes(self):
        plans = "+phase(walk) <- .wait({+phase(eet)}). +phase(wlak). +phase(eat)."
        self.write("a.asl", f"!g. +!g <- ticks.start(1, [walk, eat]). {plans}")
        result = self.conatus("check", "a.asl")
        self.assertEqual(re.findall(r"no phase (\w+)|did you mean (\w+)",
                                    result.stdout + result.stderr),
                         [("eet", ""), ("", "eat"), ("wlak", ""), ("", "walk")])
        for start in ("L = [wlak]; ticks.start(1, L)", "ticks.start(1, [eat | [walk]])",
                      "ticks.start(1); +phase(wlak)"):
            self.write("a.asl", f"!g. +!g <- {start}. {plans}")
            self.succeed("check", "a.asl", "--strict")

    def test_on_the_real_clock(self):
        result = self.run_source("""!g. +!g <- ticks.start(3, [], 5).
            +tick(N) <- space.publish(n, N). +finish <- .print(space.sum(all, n)).""")
        self.assertEqual(result.stdout, "[a] 3\n")

    def test_beside_a_world(self):
        self.succeed("new", "room", "--template", "world")
        self.write("room/clock.asl", """!g. +!g <- plane.create(9, 9); ticks.start(1000).
            +tick(N) <- plane.move_to(N / 1000, 0). +finish : plane.position(X, _) <- .print(X).""")
        flags = ("run", "room", "--clock=virtual", "--seed=1")
        alone = self.succeed(*flags).stdout
        project = self.folder / "room/room.mas2j"
        project.write_text(project.read_text("utf-8").rstrip()[:-1] + " clock; }", "utf-8")
        self.assertEqual(self.succeed(*flags).stdout, alone + "[clock] 1\n")


class Publishing(SpaceTest):
    def test_counts_and_totals(self):
        program = """+setup : me(N) <- space.publish(n, N); space.publish(kind, other);
            .nth(N mod 4, [red, "red", f([1]), 2], Kind); space.publish(kind, Kind).
            +tick(1) : me(N) & N > 6 <- space.withdraw(n)."""
        watcher = """+finish <- space.published(a2, kind, K); .print([K, space.count(all),
            space.count(all, n), space.count(all, kind, red), space.count(all, kind, "red"),
            space.count(all, kind, 2), space.count(all, kind, other), space.count(all, no),
            space.share(all, kind, f([1])), space.sum(all, n), space.mean(all, n),
            space.min(all, n), space.max(all, n), space.agents(all, kind, 2),
            space.count(agent(a1), n, 1), space.count(agent(nobody))])."""
        self.assertEqual(self.lines("ticks.start(1)", program, 9, watcher=watcher), [
            f"[boss] [f([1]),9,6,2,3,2,0,0,{2 / 9},21,3.5,1,6,[a3,a7],1,0]"])

    def test_values_that_keep_changing_take_no_more_memory(self):
        program = """+tick(T) : me(N) <- space.publish(v, at(N, T)).
            +after_tick(T) : T > 0 & me(N) & space.count(all, v, at(N, T)) \\== 1
               <- .print(lost)."""
        self.assertEqual(self.lines("ticks.start(2000)", program, 50, "--limit=memory=1e7"), [])

    def test_a_killed_agent_leaves_everything_and_a_new_one_inherits_nothing(self):
        program = """!g. +!g : ticks.number > 0 <- space.publish(w, 1). +!g.
            +setup : me(N) <- space.publish(v, N); grid.move_to(N, 0); plane.move_to(N, 0);
                              network.join."""
        watcher = """+tick(1) <- .kill_agent(a1); .create_agent(a1, "a.asl").
            +finish <- .print([space.count(all), space.sum(all, v), space.count(cell(1, 0))]);
              if (not plane.position_of(a1, _, _) & not network.path(a1, a2, _, _))
                 { .print(no) }."""
        setup = "grid.create(5, 1); plane.create(5, 1); network.create(complete); ticks.start(2)"
        self.assertEqual(self.lines(setup, program, 3, watcher=watcher),
                         ["[boss] [3,5,0]", "[boss] no"])

    def test_a_wait_on_a_count_ends(self):
        self.assertEqual(self.lines(".wait(space.count(all, v) == 3); .print(conatus.seconds)",
                                    "!g. +!g : me(N) <- .wait(N * 1000); space.publish(v, 1).", 3),
                         ["[boss] 3"])

    def test_a_watch_wakes_exactly_those_whose_neighbours_changed(self):
        for whom in ("adjacent", "adjacent(2)", "here", "within(1.5)", "linked"):
            program = f"""view([Names, Sum]) :- Names = space.agents({whom})
                                                & Sum = space.sum({whom}, v).
                +setup <- !move; network.join; space.publish(v, 0); space.watch({whom}, v).
                +!move <- grid.move_to_free; plane.move_to(math.random(12), math.random(12)).
                +tick(_) : math.random < 0.02 <- !move.
                +tick(_) : math.random < 0.02 <- space.publish(v, math.random).
                +tick(_) : math.random < 0.02 & space.agents(linked) = [B | _] <- network.unlink(B).
                +tick(_) : math.random < 0.003 & .my_name(Me) <- .kill_agent(Me).
                +tick(T) <- space.publish(noise, T).
                +neighbours_changed : view(V) <- -+seen(V); conatus.metric(woken, 1, sum).
                +after_tick(_) : view(V) & not seen(V) <- .print(missed)."""
            result = self.model("grid.create(12, 12, [wrapped]); plane.create(12, 12, [wrapped]); "
                                "network.create(random(3)); ticks.start(40)", program, 60)
            self.assertEqual((result.returncode, result.stdout), (0, ""), whom)
            self.assertTrue(60 < float(result.stderr.split()[-1]) < 60 * 40 * 0.7, whom)

    def test_mistakes_are_explained(self):
        for body, error in {
            "grid.move_to(0, 0)": "there is no grid so far",
            "grid.create(2, 2); grid.create(2, 2)": "there is already a grid",
            "grid.create(2, 2); grid.move_to(2, 0)": "(2, 0) is not on the grid",
            "grid.create(2, 2); grid.move_to(0, 0); .print(space.count(adjacent))":
                "this agent is not on the grid",
            "grid.create(2, 2, [torus])": "needs wrapped, hexagonal",
            "grid.create(2, 3, [wrapped, hexagonal])": "needs an even height",
            "grid.create(1e5, 1e5)": "up to 100000000 cells",
            "grid.create(2, 2); grid.layer(a, 0); grid.set(b, 1, 0, 0)":
                "no layer named b; it has a",
            "plane.create(1, 1); plane.move_to(0 / 0, 0)": "cannot move to",
            "network.create(ring(3))": "an even number",
            "network.create(ring(4)); network.join; .wait(1)": "needs more than 4 agents, but 1",
            ".print(space.count(near))": "Whom needs adjacent",
            "space.publish(v, f(_))": "cannot hold a variable",
            "space.publish(v, x); .wait(1); .print(space.sum(all, v))": "v needs numbers",
            "ticks.start(1); ticks.start(1)": "started already",
        }.items():
            self.assertIn(error, self.failure(body))


class Grids(SpaceTest):
    def test_neighbourhoods_are_those_that_a_search_finds(self):
        square = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]
        kinds = {"capacity(1)": lambda y: square,
                 "four_neighbours": lambda y: [step for step in square if not all(step)],
                 "hexagonal": lambda y: [(x, dy) for x, dy in square
                                         if dy == 0 or x + 1 - y % 2 in (0, 1)]}
        width, height = 7, 6
        for (kind, steps), wrapped, radius in itertools.product(kinds.items(), (0, 1), (1, 2, 3)):
            program = f"""+setup : me(N) <- grid.move_to((N - 1) mod 7, (N - 1) div 7).
                +finish : grid.position(X, Y)
                   <- .print([space.agents(adjacent({radius})), grid.distance(X, Y, 0, 0)])."""
            found = self.answers(f"grid.create(7, 6, [{kind}{', wrapped' * wrapped}]); "
                                 "ticks.start(0)", program, width * height)
            for number, (near, distance) in found.items():
                hops = {((number - 1) % width, (number - 1) // width): 0}
                for x, y in (queue := list(hops)):
                    for dx, dy in steps(y):
                        cell = ((x + dx) % width, (y + dy) % height)
                        if cell not in hops and (wrapped or cell == (x + dx, y + dy)):
                            hops[cell] = hops[x, y] + 1
                            queue.append(cell)
                expected = sorted(y * width + x + 1 for (x, y), n in hops.items()
                                  if 0 < n <= radius)
                self.assertEqual((near, distance), (expected, hops[0, 0]), (kind, wrapped, number))
            self.assertEqual(len(found), width * height)

    def test_a_conflict_is_settled_by_a_fair_lot(self):
        program = """+phase(go) <- grid.move_to(0, 0). +phase(back) <- grid.leave.
            +move_refused <- conatus.metric(refused, 1, sum).
            +phase(look) : grid.position(_, _) <- .print(won)."""
        run = ("grid.create(1, 1, [capacity(1)]); ticks.start(900, [go, look, back])", program, 3)
        result = self.model(*run)
        self.assertEqual(result.stderr, "metric refused = 1800\n")
        wins = collections.Counter(result.stdout.splitlines())
        self.assertEqual([abs(count - 300) < 50 for count in wins.values()], [True] * 3)
        self.assertNotEqual(self.model(*run, "--seed=2").stdout, result.stdout)

    def test_a_queue_moves_up_together(self):
        program = """+setup : me(N) <- grid.move_to(N, 0).
            +tick(_) : grid.position(X, _) <- grid.move_to(X + 1, 0).""" + REPORT_CELL
        lines = self.lines("grid.create(21, 1, [capacity(1), wrapped]); ticks.start(3)",
                           program, 20)
        self.assertEqual(lines, [f"[a{n}] {(n + 3) % 21} 0" for n in range(1, 21)])

    def test_no_cell_is_ever_too_full(self):
        program = """+setup <- grid.move_to_free.
            +tick(_) : grid.position(_, _) & math.random < 0.5 <- grid.move_to_free(adjacent).
            +tick(_) <- grid.move_to_free.""" + REPORT_CELL
        for count in (100, 199, 200, 230):
            lines = self.lines("grid.create(10, 10, [capacity(2)]); ticks.start(9)", program, count)
            crowds = collections.Counter(line.split("] ")[1] for line in lines)
            self.assertEqual((len(lines), max(crowds.values())), (min(count, 200), 2))

    def test_what_is_taken_from_a_layer_is_never_taken_twice(self):
        program = """+setup <- grid.move_to(1, 1). +tick(_) <- grid.take(sugar, 2).
            +taken(sugar, Amount) <- .print(Amount)."""
        lines = self.lines("grid.create(2, 2); grid.layer(sugar, 5); ticks.start(1)", program, 4)
        self.assertEqual(sorted(line[5:] for line in lines), ["0", "1", "2", "2"])

    def test_a_layer_from_a_file_diffuses_without_loss(self):
        self.write("h.csv", "X;Y;heat\n0;0;64,0\n3;2;32\n")
        for options in ("", "hexagonal", "four_neighbours, wrapped"):
            lines = self.lines(
                f'grid.create(4, 4, [{options}]); grid.load_layer(heat, "h.csv"); ticks.start(300)',
                "", 1, watcher="""+tick(_) <- grid.diffuse(heat, 0.5).
                    +finish <- .print(grid.total(heat)); .print(grid.value(heat, 1, 3)).""")
            self.assertEqual([round(float(line[7:]), 2) for line in lines], [96, 6])
        self.write("h.csv", "x,y,heat\n4,0,1\n")
        self.assertIn("h.csv:2: (4, 0) is no cell",
                      self.failure('grid.create(4, 4); grid.load_layer(heat, "h.csv")'))


class Planes(SpaceTest):
    def test_the_index_finds_what_a_look_at_everyone_does(self):
        for wrapped, radius in itertools.product((0, 1), (2, 9, 100)):
            program = f"""+setup <- plane.move_to(math.random(40), math.random(15)).
                +tick(_) <- plane.move_by(random.normal(0, 9), random.normal(0, 9)).
                +finish : plane.position(X, Y) & plane.nearest(B)
                        & plane.offset(within({radius}), DX, _)
                   <- .print([X, Y, space.agents(within({radius})), plane.distance(B), DX])."""
            found = self.answers(f"plane.create(40, 15, [{'wrapped' * wrapped}]); ticks.start(2)",
                                 program, 150)
            self.assertEqual(len(found), 150)
            for number, (x, y, near, nearest, across) in found.items():
                ways = {other: [(to - at + side / 2) % side - side / 2 if wrapped else to - at
                                for at, to, side in zip((x, y), place, (40, 15))]
                        for other, place in found.items() if other != number}
                self.assertTrue(0 <= x <= 40 and 0 <= y <= 15)
                self.assertEqual(near, [n for n, way in ways.items() if math.hypot(*way) <= radius])
                self.assertAlmostEqual(nearest, min(math.hypot(*way) for way in ways.values()))
                self.assertAlmostEqual(across, sum(ways[other][0] for other in near))


class Networks(SpaceTest):
    def links(self, shape, count, join="network.join", whom="linked"):
        found = self.answers(f"network.create({shape}); ticks.start(0)",
                             f"+setup : me(N) <- {join}. +finish <- .print(space.agents({whom})).",
                             count)
        for node, others in found.items():
            self.assertTrue(all(each != node and node in found[each] for each in others))
            self.assertEqual(len(others), len(set(others)))
        return found

    def test_regular_shapes(self):
        self.assertEqual(self.links("star", 3), {1: [2, 3], 2: [1], 3: [1]})
        self.assertEqual(self.links("complete", 3), {1: [2, 3], 2: [1, 3], 3: [1, 2]})
        self.assertEqual(self.links("empty", 2), {1: [], 2: []})
        self.assertEqual(self.links("lattice(3)", 9)[5], [2, 4, 6, 8])
        self.assertEqual(self.links("ring(4)", 9)[1], [2, 3, 8, 9])
        self.assertEqual(self.links("ring(2)", 9, whom="linked(3)")[1], [2, 3, 4, 7, 8, 9])

    def test_random_shapes_have_their_degrees(self):
        def degrees(shape):
            return [len(others) for others in self.links(shape, 5000).values()]

        counts = collections.Counter(degrees("random(4)"))
        for degree in range(10):
            expected = 5000 * math.exp(-4) * 4**degree / math.factorial(degree)
            self.assertLess(abs(counts[degree] - expected), 4 * math.sqrt(expected))
        counts = collections.Counter(degrees("scale_free(2)"))
        for degree in (2, 3, 4, 8):
            expected = 5000 * 12 / (degree * (degree + 1) * (degree + 2))
            self.assertLess(abs(counts[degree] - expected), 4 * math.sqrt(expected))
        world = self.links("small_world(6, 0.2)", 5000)
        gaps = [abs(node - other) for node, others in world.items() for other in others]
        self.assertEqual(len(gaps), 30000)
        self.assertAlmostEqual(sum(3 < gap < 4997 for gap in gaps) / 30000, 0.2, delta=0.015)

    def test_files(self):
        graphml = """<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
            <key id="d0" for="node" attr.name="name"/><graph edgedefault="undirected"><!-- <a> -->
            <node id="n0"><data key="d0">a4</data></node><node id="a2"/><node id="a1"/>
            <edge source="a1" target="a2"/><edge source="n0" target="a2"/></graph></graphml>"""
        for text in (graphml, "a1,a2\na2,a4\n", "# SNAP\n0\t1\n1\t0\n1\t3\n3\t3\n",
                     "1 2 {}\n2 4 {}\n",
                     "\ufeffType;Source;Target;Weight\r\nu;a1;a2;0,5\r\n;;;\r\nu;a4;a2;2\r\n",
                     "from,to\nn1,n2\nn2,n4\n"):
            self.write("links", text)
            self.assertEqual(self.links('file("links")', 4), {1: [2], 2: [1, 4], 3: [], 4: [2]},
                             text)
        self.write("links", "100 400\n")
        self.assertEqual(self.links('file("links")', 4, "network.join(N * 100)")[1], [4])

    def test_edge_lists_as_other_programs_write_them(self):
        for text, weight in {
            "1 2 {'colour': 'red', 'weight': 2.5, 'age': 3}\n2 3 {'age': 1}\n": 2.5,
            "sep=;\na1;a2;2,5\n;;\na2;a3;\n": 2.5, "1\t2 2.5\n2\t3\n": 2.5,
            '"a1" "a2" 2.5\n"a2" "a3" 1\n': 2.5, "```\na1, a2, 2.5\na2, a3\n```\n": 2.5,
            "node_1,node_2\n0,1\n1,2\n": 1, "ego alter weight\n1 2 2.5\n2 3 1\n": 2.5,
            '"","V1","V2"\n"1",2,3\n"2",1,2\n': 1, "V1,V2\n5,6\n6,7\n": 1,
            "source,target\n1,2.0\n2,3.0\n": 1, "1.00e+00 2.00e+00 2.50e+00\n2 3.00e+00\n": 2.5,
        }.items():
            self.write("links", text)
            self.assertEqual(self.answers('network.create(file("links")); ticks.start(0)', """
                +setup <- network.join.
                +finish : me(2) & network.weight(a1, One) & network.weight(a3, Other)
                   <- .print([One, Other]).""", 5), {2: [weight, 1]}, text)

    def test_the_labels_of_gephi_name_agents_if_they_can(self):
        graphml = """<graphml><key id="label" for="node" attr.name="label"/><graph>
            <node id="0"><data key="label">{}</data></node>
            <node id="1"><data key="label">{}</data></node>
            <edge source="0" target="1"/></graph></graphml>""".format
        for labels, links in {("a3", "a2"): {1: [], 2: [3], 3: [2]},
                              ("Ann", "Ann"): {1: [2], 2: [1], 3: []}}.items():
            self.write("links", graphml(*labels))
            self.assertEqual(self.links('file("links")', 3), links)

    def test_names_may_have_spaces(self):
        for text in ("Ann Lee,Bo\n", "Ann Lee\tBo\n", '"Ann Lee" Bo\n'):
            self.write("links", text)
            join = 'if (N == 1) { network.join("Ann Lee") } else { network.join("Bo") }'
            self.assertEqual(self.links('file("links")', 2, join), {1: [2], 2: [1]})

    def test_chosen_nodes_are_never_dealt_out_in_order(self):
        self.write("links", "007 008\n")
        result = self.model('network.create(file("links")); ticks.start(0)',
                            "+setup : me(N) <- network.join(9 - N).", 2)
        self.assertEqual(result.returncode, 1)
        self.assertIn('has the node "007", but no agent', result.stderr)

    def test_a_bad_file_is_refused_with_the_place(self):
        graph = '<graphml><graph edgedefault="{}"><node id="a"/>{}</graph></graphml>'.format
        for text, error in {
            "a b\nc\n": "links:2: expected two nodes", "a b heavy\n": "links:1: expected a number",
            "source,target,weight\na,b,-1\n": "links:2: a weight cannot be negative",
            "a b 1\nb a 2\n": "links:2: b and a are linked with the weights 1 and 2",
            "a bob\n": 'has the node "bob", but no agent',
            "1,,3\n": "links:1: a link needs a node at each end",
            "a;b;1.250\n": "links:1: 1.250 may have decimals or thousands",
            "ego,alter\na,a\n": "If it is a heading, name the columns source and target",
            "room1 door2\n": 'has the node "room1"', 'a,"b\n': "links:1: this quote is never",
            "1 2\n": "has 2 nodes, but only 1 agents",
            graph("undirected", '<edge source="a" target="b"/>'): 'edge 1: its target is "b"',
            graph("directed", '<edge source="a" target="a"/>'): "save the graph as undirected",
            "": "links has no nodes", "<graphml>\n<graph": "links:2:",
            "<a b='/>'>" * 100000: "may nest 100 deep",
        }.items():
            self.write("links", text)
            self.assertIn(error,
                          self.failure('network.create(file("links")); network.join; .wait(1)'))

    def test_a_path_follows_the_weights_and_the_changes(self):
        self.write("links", "a1 a2 1\na2 a3 1\na1 a3 5\n")
        lines = self.lines('network.create(file("links")); ticks.start(3)', """
            +setup <- network.join.
            +tick(1) : me(2) <- network.unlink(a1). +tick(2) : me(3) <- network.link(a1, 0.5).
            +tick(3) : me(1) <- network.unlink(a3).""", 3, watcher="""
            +after_tick(_) : network.path(a1, a3, Path, Length) <- .print(Path, Length).""")
        self.assertEqual([line[7:] for line in lines], ["[a1,a2,a3]2", "[a1,a3]5", "[a1,a3]0.5"])


class Arguments(SpaceTest):
    GOOD = {"Key": "v", "Agent": "b", "From": "a", "To": "b", "Whom": "adjacent(Bad)",
            "Layer": "mud", "Where": "adjacent(Bad)", "List": "[Bad]", "Weights": "[Bad]",
            "Phases": "[Bad]", "Aggregate": "sum",
            "Options": "[capacity(Bad)]", "Shape": "small_world(2, Bad)", "File": '"none.csv"'}
    BAD = """[0, -1, 0.5, 1e5, 2e9, 1e18, 1e308, -1e308, 1e-320, 1 / 0, 0 / 0, _, nothing, ~b, b(1),
        "", [], [[]], [1 | _], {+a}, all, here, within(1e308), linked(1e6), cell(2e9, -2e9)]"""
    SETUP = """grid.create(4, 4, [wrapped, hexagonal]); grid.layer(mud, 1); plane.create(3, 3);
        network.create(star); .create_agent(b); network.link(b); grid.move_to(0, 0);
        plane.move_to(1, 1); space.publish(v, 1); .wait(1);"""

    def test_no_action_is_overcome_by_a_bad_one(self):
        page = self.conatus("doc", "--markdown").stdout
        entries = re.findall(r"^### `((?:space|grid|plane|network|ticks|random)\.\w+"
                             r"|conatus.series)\[?\((.*)\)]?`\n\n(A function)?", page, re.M)
        self.assertGreater(len(entries), 50)
        for name, arguments, is_function in entries:
            marks = re.findall(r"([+?])(\w+)", arguments)
            good = [self.GOOD.get(each, "1") if mark == "+" else "_" for mark, each in marks]
            calls = {", ".join(spoilt if place == index else each.replace("Bad", "1")
                               for place, each in enumerate(good))
                     for index in range(len(good)) for spoilt in ("Bad", good[index])}
            plans = "".join(f"+!try({number}, Bad) <- {'_ = ' * bool(is_function)}{name}({call}); "
                            ".wait(1).\n" for number, call in enumerate(sorted(calls)))
            result = self.run_source(f"""!g. +!g <- {self.SETUP * (not name.endswith("create"))}
                for (.range(N, 0, {len(calls) - 1}) & .member(Bad, {self.BAD})) {{ !try(N, Bad) }};
                .print(survived). {plans} -!try(_, _)[error_msg(M)] <- .print(M).""",
                                     "--clock=virtual", "--until=10s", "--trace=t.jsonl")
            self.assertEqual(result.returncode, 0, name + result.stderr)
            self.assertNotRegex(result.stdout, r"std::|_M_|bad_|::at", name)
            if name != "ticks.start":  # With no ticks, it ends the run.
                self.assertTrue(result.stdout.endswith("survived\n"), name + result.stderr)


class Frames(SpaceTest):
    def test_they_add_up_to_what_the_agents_see(self):
        program = """+setup <- grid.move_to_free; network.join; space.publish(v, none).
            +tick(T) : math.random < 0.1 <- grid.move_to_free; space.publish(v, T);
                                            grid.add(mud, 1).
            +tick(_) : math.random < 0.1 & space.agents(linked) = [B | _] <- network.unlink(B).
            +tick(_) : math.random < 0.01 & .my_name(Me) <- .kill_agent(Me).
            +finish : grid.position(X, Y) & .my_name(Me) & space.published(Me, v, V)
               <- .print(Y * 6 + X, " ", V, " ", space.count(linked), " ", grid.value(mud))."""
        run = ("grid.create(6, 6); grid.layer(mud, 0); network.create(ring(4)); ticks.start(25)",
               program, 30, "--seed=1")
        lines = self.lines(*run, "--trace=t.jsonl")
        self.assertEqual(lines, self.lines(*run))
        frames = [each for each in self.json_lines("t.jsonl") if each["kind"] == "space"]
        self.assertTrue(1 < sum(frame["whole"] for frame in frames) < len(frames) / 3)
        for frame in frames:
            if frame["whole"]:
                agents, links, mud = {}, set(), {}
            rows = zip(frame["names"], frame["cells"], frame["published"][0]["values"])
            agents.update(zip(frame["ids"], rows))
            links |= {*map(frozenset, zip(frame["linked"][::2], frame["linked"][1::2]))}
            links -= {*map(frozenset, zip(frame["unlinked"][::2], frame["unlinked"][1::2]))}
            for layer in frame["layers"]:
                mud.update(zip(layer.get("cells", range(36)), layer["values"]))
        self.assertEqual(lines, [
            f"[{name}] {cell} {value} {sum(each in link for link in links)} {mud[cell]}"
            for each, (name, cell, value) in sorted(agents.items()) if name])
