import re
import statistics

from venues import REPORTER, WORKER, VenueTest, script


def world(jobs, actors='{ class = "w", at = [0, 0] }', classes="", settings="avoidance = false"):
    return f"""version = 2
objects = [{actors}]
[settings]
step = 0
{settings}
[classes]
w = {{ is = "actor" }}
{classes}
{jobs}
"""


def job(name, steps, keys="", arrivals="count = 1\nstart = 0"):
    coming = f'[[arrivals]]\njob = "{name}"\n{arrivals}\n' if arrivals else ""
    return f"[jobs.{name}]\n{keys}\nsteps = [{steps}]\n{coming}"


def actor(name, *skills, keys="", at="[0, 0]"):
    return f'{{ class = "w", name = "{name}", at = {at}, skills = {list(skills)}{keys} }},'


OPERATION = job("operation", """
  { name = "prepare", skill = "dress", time = 30 },
  { name = "operate", crew = ["operate", "dress"], at = "theatre", time = 120 },
  { name = "write_up", skill = "operate", time = 60, after = ["operate"] },
  { name = "clean", at = "theatre", time = 30, after = ["operate"] }""", "due = 200")
WARD = (actor("surgeon", "operate", "dress") + actor("nurse", "dress")
        + '{ class = "theatre", at = [0, 0] }')
THEATRE = 'theatre = { is = "resource" }'
TEN = '{ name = "s", time = 10 }'


class Steps(VenueTest):
    def test_the_ward_takes_210_seconds(self):
        for settings in ("avoidance = false", ""):
            for seed in range(5):
                lines = self.printed(world(OPERATION, WARD, THEATRE, settings),
                                     {"surgeon": REPORTER, "nurse": REPORTER}, "--seed", str(seed))
                self.assertCountEqual(lines, [
                    "[nurse] prepare1 30", "[surgeon] operate1 150", "[nurse] operate1 150",
                    "[nurse] clean1 180", "[surgeon] write_up1 210"])
                self.assertAlmostEqual(self.metrics.pop("utilisation"), 360 / 420)
                figures = {"jobs_done": 1, "mean_job_wait": 0, "mean_job_time": 210,
                           "late_share": 1}
                self.assertEqual(self.metrics, {
                    "jobs_left": 0, **figures,
                    **{f"operation_{name}": value for name, value in figures.items()}})

    def test_the_ward_takes_210_seconds_however_nobody_has_to_walk(self):
        def ward(nurses, theatre):
            return (f'{{ class = "w", name = "nurse", count = {nurses}, at = [0, 0], '
                    f'skills = ["dress"] }}, {actor("surgeon", "operate", "dress")}'
                    f'{{ class = "theatre", at = {theatre} }}')
        late = OPERATION.replace("start = 0", "every = { exponential = 400 }")
        always_social = "social::sociability(1).\n" + WORKER
        for nurses, theatre, settings in ((2, [0, 0], ""), (3, [0, 0], "avoidance = false"),
                                          (2, [6, 2], "reach = 10")):
            for seed in range(4):
                self.printed(world(late, ward(nurses, theatre), THEATRE, settings),
                             {f"nurse #{nurses}": always_social, "surgeon": always_social},
                             "--seed", str(seed))
                self.assertEqual(self.metrics["mean_job_time"], 210, (settings, seed))

    def test_higher_priority_goes_first_and_nothing_is_preempted(self):
        jobs = (job("low", TEN, arrivals="count = 3\nstart = 0")
                + job("high", '{ name = "h", time = 10 }', "priority = 1", "count = 1\nstart = 5"))
        self.assertEqual(self.printed(world(jobs), {"w": REPORTER}),
                         ["[w] s1 10", "[w] h4 20", "[w] s2 30", "[w] s3 40"])

    def test_steps_with_nothing_before_them_start_together(self):
        steps = '{ name = "x", time = 10 }, { name = "y", time = 20, after = [] }, ' + \
                '{ name = "z", time = 1, after = ["x", "y"] }'
        self.printed(world(job("j", steps), actor("a") + actor("b")), {"a": WORKER, "b": WORKER})
        self.assertEqual(self.metrics["mean_job_time"], 21)

    def test_a_crew_is_found_when_the_first_choice_would_spoil_it(self):
        steps = '{ name = "s", crew = ["x", "y", "z"], time = 5 }'
        staff = actor("a", "x", "z") + actor("b", "y", "x", "q") + actor("c", "y")
        self.assertEqual(len(self.printed(world(job("j", steps), staff),
                                          dict.fromkeys("abc", REPORTER))), 3)

    def test_a_worker_takes_other_work_while_a_crew_cannot_form(self):
        jobs = (job("long", '{ name = "l", skill = "x", time = 50 }', "priority = 2")
                + job("both", '{ name = "b", crew = ["x", "any"], time = 1 }', "priority = 1")
                + job("small", TEN))
        lines = self.printed(world(jobs, actor("a", "x") + actor("b")),
                             dict.fromkeys("ab", REPORTER))
        self.assertCountEqual(lines, ["[b] s3 10", "[a] l1 50", "[a] b2 51", "[b] b2 51"])

    def test_a_resource_serves_one_step_at_a_time(self):
        steps = '{ name = "s", at = "theatre", time = 10 }'
        self.printed(world(job("j", steps, arrivals="count = 2\nstart = 0"), WARD, THEATRE),
                     {"surgeon": WORKER, "nurse": WORKER})
        self.assertEqual(self.metrics["mean_job_wait"], 5)

    def test_the_nearest_resource_is_the_nearest_by_route(self):
        things = """{ class = "w", at = [4, 1] },
                    { class = "theatre", name = "behind", at = [6, 1] },
                    { class = "theatre", name = "beside", at = [1, 1] }"""
        jobs = (job("j", '{ name = "s", at = "theatre" }')
                + "[[walls]]\nalong = [[5, -30], [5, 30]]")
        self.printed(world(jobs, things, THEATRE), {"w": WORKER})
        self.assertEqual(self.metrics["mean_job_time"], 3)

    def test_the_bidders_are_the_nearest_by_route(self):
        things = """{ class = "w", name = "far", count = 9, at = [6, 1] },
                    { class = "w", at = [-9, 1] }, { class = "theatre", at = [4, 1] }"""
        jobs = (job("j", '{ name = "s", at = "theatre" }')
                + "[[walls]]\nalong = [[5, -30], [5, 30]]")
        self.assertEqual(self.printed(world(jobs, things, THEATRE),
                                      {"w": REPORTER, "far #9": REPORTER}), ["[w] s1 13"])

    def test_products_are_carried_in_as_many_trips_as_the_hands_need(self):
        things = """{ class = "w", at = [0, 0] }, { class = "box", at = [10, 0] },
                    { class = "egg", count = 4, in = "box" }, { class = "hob", at = [0, 0] },
                    { class = "w", name = "guest", at = [0, 5] }"""
        classes = """box = { is = "container" }\nhob = { is = "resource" }
                     egg = { is = "product" }\ncake = { is = "product" }
                     slice = { is = "product" }"""
        steps = """{ name = "bake", at = "hob", take = ["egg", "egg", "egg"], make = "cake" },
                   { name = "cut", at = "client", take = "cake", make = "slice" }"""
        guest = script("world::post(j, Job); .wait(world::posted(Job, done)); !now;"
                       "?world::holding(It); .print(It, world.count(egg), world.count(cake))")
        self.assertEqual(self.printed(world(job("j", steps, arrivals=""), things, classes),
                                      {"w": WORKER, "guest": guest}),
                         ["[guest] 45", "[guest] slice110"])

    def test_a_step_waits_for_stock_that_another_job_makes(self):
        jobs = (job("sell", '{ name = "sell", take = "bun" }', "priority = 1")
                + job("bake", '{ name = "bake", time = 7, make = "bun" }'))
        self.assertEqual(self.printed(world(jobs, classes='bun = { is = "product" }'),
                                      {"w": REPORTER}),
                         ["[w] bake2 7", "[w] sell1 7"])

    def test_the_trace_says_while_a_step_is_out_of_stock(self):
        jobs = (job("fit", '{ name = "fit", take = ["bolt", "bolt"] }')
                + job("cast", '{ name = "cast", time = 10, make = "bolt" }',
                      arrivals="count = 2\nstart = 0"))
        self.printed(world(jobs, classes='bolt = { is = "product" }'), {"w": WORKER},
                     "--trace=t.jsonl")
        self.assertEqual([(each["t"], each["holds"]) for each in self.json_lines("t.jsonl")
                          if each.get("fact") == "out_of_stock(fit,fit,[bolt])"],
                         [(0, True), (20, False)])

    def test_a_lone_actor_is_named_as_its_agent_is(self):
        for count in ("", "count = 1,"):
            for agent in ("w", "w #1", "w1"):
                alone = world(job("j", TEN), f'{{ class = "w", {count} at = [0, 0] }}')
                self.assertEqual(self.printed(alone, {agent: REPORTER}),
                                 [f"[{agent.split()[0]}] s1 10"])


class Mishaps(VenueTest):
    def test_a_step_is_offered_again_if_its_worker_dies(self):
        for resumable, end in (("false", 14), ("true", 10)):
            steps = f'{{ name = "s", time = 10, resumable = {resumable} }}'
            boss = script(".wait(4000); world.step(step(job(1, j, none), s), _, [W]);"
                          ".kill_agent(W)")
            self.printed(world(job("j", steps), actor("a") + actor("b")),
                         {"a": WORKER, "b": WORKER, "boss": boss})
            self.assertEqual((self.metrics["mean_job_time"], self.metrics["mean_job_wait"]),
                             (end, 0))

    def test_a_step_is_offered_again_if_the_way_is_locked(self):
        things = (actor("near", at="[2, 0]") + actor("far", at="[30, 0]")
                  + '{ class = "door", at = [5, 0] }, { class = "theatre", at = [10, 0] }')
        jobs = (job("j", '{ name = "s", at = "theatre" }') + "[[walls]]\nbox = [[0, -3], [5, 3]]")
        lines = self.printed(world(jobs, things, THEATRE), {
            "near": REPORTER, "far": REPORTER,
            "boss": script(".wait(1000); set(door, locked, true)")})
        self.assertEqual(lines, ["[far] s1 21"])

    def test_a_worker_finishes_the_step_in_hand_and_leaves(self):
        staff = (actor("early", keys=", shift = [0, 15]")
                 + actor("late", keys=", shift = [100, 999]"))
        lines = self.printed(world(job("j", TEN, arrivals="count = 3\nstart = 0"), staff), {
            "early": REPORTER, "late": REPORTER,
            "boss": script(".wait(world::present(early)); .wait(not world::present(early)); !now")})
        self.assertEqual(lines, ["[early] s1 10", "[early] s2 20", "[boss] 20", "[late] s3 110"])
        self.assertEqual(self.metrics["utilisation"], 1)

    def test_a_worker_comes_back_for_its_next_shift(self):
        staff = actor("w", keys=", shift = [[0, 5], [50, 60]]")
        lines = self.printed(world(job("j", TEN, arrivals="count = 3\nstart = 0"), staff),
                             {"w": REPORTER})
        self.assertEqual((lines, self.metrics["jobs_left"]), (["[w] s1 10", "[w] s2 60"], 1))

    def test_a_step_waits_for_its_only_able_worker(self):
        staff = actor("nurse") + actor("surgeon", "cut", keys=", outside = true")
        lines = self.printed(world(job("j", '{ name = "s", skill = "cut", time = 10 }'), staff), {
            "nurse": REPORTER, "surgeon": REPORTER + script(".wait(60000); world::enter")})
        self.assertEqual(lines, ["[surgeon] s1 70"])

    def test_agents_post_and_cancel_jobs(self):
        boss = script("""post(j, A); post(j, B); post(j, [priority(1), due(1)], C); .print(C);
            .wait(15000); cancel(A); !try(cancel(A)); !try(post(k, _)); !try(post(j, [due(-1)], _));
            .wait(world::posted(B, done)); ?world::posted(A, How); .print(How)""")
        self.assertEqual(
            self.printed(world(job("j", TEN, arrivals="")), {"w": REPORTER, "boss": boss})[:6],
            ["[boss] job(3,j,boss)", "[w] s3 10", "[boss] stale(job(1,j,boss))",
             "[boss] not_a_job(k)",
             "[boss] not_an_option(due(-1))", "[w] s2 25"])
        self.assertEqual((self.metrics["jobs_done"], self.metrics["late_share"]), (2, 0.5))

    def test_a_job_ends_with_the_client_that_it_is_at(self):
        jobs = job("j", '{ name = "s", at = "client", time = 10 }', arrivals="")
        guest = script("post(j, Job); .wait(5000); leave; ?world::posted(Job, How); .print(How)")
        self.assertEqual(self.printed(world(jobs, actor("w") + actor("guest")),
                                      {"w": REPORTER, "guest": guest}), ["[guest] cancelled"])

    def test_the_world_refuses_a_crew_that_breaks_the_rules(self):
        nurse = script("""claim(Step); !try(assign(Step, [nurse, nurse], here));
            !try(assign(Step, [nurse], theatre)); assign(Step, [nurse], here); perform(Step);
            claim(Next); !try(perform(Next)); !try(assign(Next, [surgeon, nurse], theatre));
            !try(assign(Next, [surgeon, surgeon], theatre)); .stopMAS""")
        jobs = OPERATION.replace('"operate", "dress"]', '"dress", "operate"]')
        lines = self.printed(world(jobs, WARD, THEATRE),
                             {"nurse": nurse, "surgeon": script(".wait(1); claim(_)")})
        self.assertEqual([re.sub(r".*] (\w+).*", r"\1", line) for line in lines],
                         ["crew_size", "not_its_site", "not_in_crew", "unskilled", "taken"])


class Policies(VenueTest):
    TWO_KINDS = (job("slow", TEN, "due = 100", "count = 1\nstart = 0")
                 + job("rush", '{ name = "r", time = 10 }', "due = 15", "count = 1\nstart = 0"))

    def test_one_plan_changes_which_step_goes_first(self):
        policy = """+!task::select(_, Step)
            <- .min(k(Due, step(J, N)), world.startable(step(J, N)) & world.job(J, _, _, Due),
                    k(_, Step))."""
        self.assertEqual(self.printed(world(self.TWO_KINDS), {"w": REPORTER + policy}),
                         ["[w] r2 10", "[w] s1 20"])

    def test_one_plan_changes_who_does_it(self):
        policy = "+!task::hire(_, All, Worker) <- .max(All, Worker).\n"
        lines = self.printed(world(job("j", TEN), actor("a") + actor("b", "x")),
                             dict.fromkeys("ab", policy + REPORTER))
        self.assertEqual(lines, ["[b] s1 10"])

    def test_a_step_that_is_put_off_is_offered_when_another_ends(self):
        policy = "+!task::hire(work(step(_, r), _), All, none) : not .member(a, All).\n"
        lines = self.printed(world(self.TWO_KINDS, actor("a") + actor("b", "x")),
                             dict.fromkeys("ab", policy + REPORTER))
        self.assertEqual(lines, ["[a] s1 10", "[a] r2 20"])

    def test_steps_are_auctioned_and_count_as_favours(self):
        staff = actor("a", "x") + actor("b", keys=", shift = [1, 99]")  # So a auctions it.
        agents = {"a": WORKER,
                  "b": WORKER + "+social::favours(Other, Done, _) <- .print(Other, Done)."}
        lines = self.printed(world(job("j", TEN, arrivals="count = 1\nstart = 2"), staff), agents,
                             "--trace=t.jsonl")
        kinds = [record["kind"] for record in self.json_lines("t.jsonl")]
        self.assertEqual((lines, kinds.count("auction"), kinds.count("utterance")),
                         (["[b] a1"], 1, 2))

    def test_a_claim_takes_only_what_fits(self):
        picky = script("claim(step(job(_, rush, _), Name)); .print(Name); .stopMAS")
        self.assertEqual(self.printed(world(self.TWO_KINDS), {"w": picky}), ["[w] r"])


class Times(VenueTest):
    def test_each_distribution_has_its_mean_and_spread(self):
        watcher = WORKER + """+!task::on(done(_))
            <- (last(Last) | Last = 0); -+last(conatus.seconds); .print(conatus.seconds - Last)."""
        for time, mean, deviation in (("exponential = 10", 10, 10), ("uniform = [4, 10]", 7, 1.732),
                                      ("normal = [10, 2]", 10, 2), ("lognormal = [10, 4]", 10, 4),
                                      ("triangular = [0, 3, 12]", 5, 2.55)):
            jobs = job("j", f'{{ name = "s", time = {{ {time} }} }}', arrivals="count = 3000")
            times = [float(line.split()[1]) for line in self.printed(world(jobs), {"w": watcher})]
            self.assertAlmostEqual(statistics.mean(times), mean, delta=0.07 * deviation, msg=time)
            self.assertAlmostEqual(statistics.stdev(times), deviation, delta=0.1 * deviation,
                                   msg=time)

    def test_the_work_is_the_same_whoever_does_it(self):
        jobs = job("j", '{ name = "s", time = { exponential = 9 } }',
                   arrivals="count = 20\nevery = { exponential = 5 }")

        def work(count):
            self.printed(world(jobs, f'{{ class = "w", count = {count}, at = [0, 0] }}'),
                         {f"w #{count}": WORKER}, "--trace=t.jsonl")
            records = [each for each in self.json_lines("t.jsonl") if each.get("holds")]
            return ([round(each["t"], 6) for each in records if each["fact"].startswith("job(")],
                    sorted(each["fact"].split(",")[2] for each in records
                           if each["fact"].startswith("working(")))

        self.assertEqual(work(2), work(5))
        self.assertEqual([len(set(each)) for each in work(2)], [20, 20])

    def test_the_run_ends_with_the_work_and_reports_when_cut_short(self):
        jobs = job("j", TEN, arrivals="every = 20\nuntil = 50")
        ticker = script("while (true) { .wait(25000); !now }")
        self.assertEqual(self.printed(world(jobs), {"w": WORKER, "clock": ticker})[0], "[clock] 25")
        self.assertEqual(self.metrics["jobs_done"], 2)
        self.printed(world(jobs), {"w": WORKER}, "--until=45s")
        self.assertEqual([self.metrics[name] for name in ("jobs_done", "jobs_left", "utilisation")],
                         [1, 1, 15 / 45])

    def test_a_trace_that_is_cut_short_ends_with_the_step_running(self):
        self.printed(world(job("j", TEN)), {"w": WORKER}, "--until=5s", "--trace=t.jsonl")
        self.assertEqual(list(self.assert_sound("t.jsonl").stages.values()), ["running"])


class Endings(VenueTest):
    LEEKS = job("j", '\n{ name = "a" },\n{ name = "b", take = "leek" }', arrivals="count = 3")
    LEEK = 'leek = { is = "product" }'

    def said(self, text, agents, *flags):
        result = self.run_world(text, agents, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [line for line in result.stderr.splitlines() if not line.startswith("metric ")]

    def with_one_leek(self, keys=""):
        return world(self.LEEKS, actor("w", keys=keys) + '{ class = "leek", at = [0, 0] }',
                     self.LEEK)

    def test_one_warning_names_the_job_its_step_its_line_and_the_cause(self):
        for keys in ("", ", shift = [0, 100]"):
            text = self.with_one_leek(keys)
            line = text[:text.index('name = "b"')].count("\n") + 1
            self.assertEqual(self.said(text, {"w": WORKER}, "--trace=t.jsonl"), [
                "warning: the run ended with 2 jobs that cannot be finished",
                f"  note: w.toml:{line}: the step b of job(2,j,none) and of 1 more waits for the "
                "product leek, which is out of stock"])
            self.assertIn("cannot be finished", self.json_lines("t.jsonl")[-2]["text"])

    def test_each_cause(self):
        def resting(body):
            return f"!main. @[idle] +!main <- {body}; .wait(false)."

        gone, theatre = ", shift = [0, 5]", '{ class = "theatre", at = [10, 0] }'
        one, pair, at = actor("a"), actor("a") + actor("b"), 'at = "theatre"'
        for keys, things, agents, cause in (
            ("", actor("a", keys=gone), {}, "a worker, but nobody is on shift"),
            ("", actor("a", keys=", outside = true"), {}, "a worker, but nobody is on shift"),
            ('skill = "cut"', one + actor("b", "cut", keys=gone), {"b": WORKER},
             "the skill cut, which nobody on shift has"),
            ('crew = ["any", "any"]', one + actor("b", keys=gone), {"b": WORKER},
             "a crew with the skills [any,any], but too few are on shift"),
            ('crew = ["any", "any"]', pair, {"b": ""},
             "a crew with the skills [any,any], but too few on shift claim it"),
            ("", one, {"a": ""}, "a worker, but nobody on shift who could do it claims it"),
            (at, pair + theatre, {"b": resting("go(theatre); occupy(theatre)")},
             "the resource theatre, which b holds"),
            (at, pair + theatre, {"b": resting("remove(theatre)")},
             "the site theatre, which has been removed"),
            ('at = "client"', one + actor("b", keys=", outside = true"), {},
             "b, who is not in the world"),
            (at, one + '{ class = "door", at = [5, 0] }, ' + theatre,
             {"a": WORKER + script("set(door, locked, true)")},
             "a free worker who can get to its site and its products"),
            ("", one, {"a": "+!task::hire(_, _, none).\n" + WORKER},
             "a crew, but the worker who was offered it put it off"),
            ("", one, {"a": resting("claim(_)")}, "a, who was offered it, to assign it a crew"),
            ("", one, {"a": resting("claim(Step); assign(Step, [a], here)")},
             "a, who is in its crew, to perform it"),
        ):
            with self.subTest(cause):
                client = '\nclient = "b"' if "client" in keys else ""
                wall = "[[walls]]\nbox = [[-1, -3], [5, 3]]" if "door" in things else ""
                jobs = job("j", f'{{ name = "s"{keys and ", " + keys} }}',
                           arrivals="count = 1\nstart = 60" + client)
                lines = self.said(world(jobs + wall, things, THEATRE), {"a": WORKER, **agents})
                self.assertEqual([line.split(" waits for ")[-1] for line in lines], [
                    "warning: the run ended with 1 job that cannot be finished", cause])

    def test_many_kinds_of_step_make_a_short_warning(self):
        jobs = "".join(job(f"j{number}", TEN) for number in range(8))
        lines = self.said(world(jobs), {"w": ""})
        self.assertEqual((len(lines), lines[-1]), (7, "  note: 3 more steps wait"))

    def test_a_worker_with_nothing_to_do_is_no_problem(self):
        text = world(job("j", TEN), actor("a") + actor("b", keys=", shift = [0, 50]")
                     + actor("c", keys=", outside = true"), settings="end_when_done = false")
        own_loop = '{include("conatus/task.asl")}' + script(
            "!task::choose(Task); !task::perform(Task); !main")
        for source in (WORKER, own_loop):
            self.assertEqual(self.said(text, dict.fromkeys("abc", source)), [])

    def test_a_run_that_is_stopped_and_a_sweep_are_quiet(self):
        text = self.with_one_leek(", shift = [0, 100]")
        self.assertEqual(self.said(text, {"w": WORKER + script(".wait(200000); .stopMAS")}), [])
        self.assertEqual(self.said(text, {"w": WORKER}, "--until=50s"), [])
        result = self.conatus("sweep", "m.mas2j", "--seeds=1:2", "--out=r.csv")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotRegex(result.stderr, "warning|problem")


class BadWorlds(VenueTest):
    def test_each_is_refused_with_its_line(self):
        def steps(text):
            return f"[jobs.j]\nsteps = [\n{text}\n]"

        closet = "[[walls]]\nbox = [[8, 8], [12, 12]]"
        for text, cause, *things in (
            (steps('{ name = "x", after = ["y"] }, # <\n{ name = "y" }'), "in a cycle: x, y"),
            (steps('{ name = "x", after = ["z"] } # <'), "j has no step named z"),
            (steps('{ name = "x" },\n{ name = "x" } # <'), "already has a step named x"),
            (steps('{ name = "x", skill = "drss" } # <'), "no actor has the skill drss; there are"),
            (steps('{ name = "x", crew = ["operate", "operate"] } # <'),
             "can never form: it needs 2"),
            (steps('{ name = "x", crew = ["night", "day"] } # <'), "shifts never all overlap"),
            (steps('{ name = "x", at = "moon" } # <'), "no class or object named moon"),
            (steps('{ name = "x", take = "pill" } # <'), "no step makes pill"),
            (steps('{ name = "x", make = "pill" },\n{ name = "y", take = ["pill", "pill"] } # <'),
             "take more pill than they make"),
            (steps('{ name = "x", time = { uniform = [3, 1] } } # <'), "from the smallest up"),
            (steps('{ name = "x", time = { poisson = 3 } } # <'), "poisson"),
            (steps('{ name = "x", time = -1 } # <'), "time"),
            (steps('{ name = "x", at = "client" }') + '\n[[arrivals]] # <\njob = "j"\nevery = 1',
             "is at its client"),
            (steps('{ name = "x" }') + '\n[[arrivals]]\njob = "j"\nevery = 0 # <', "need a count"),
            ('[[arrivals]]\njob = "k" # <', "there is no [jobs.k]"),
            (closet, "where no actor can get to it", '{ class = "place", at = [10, 10] }, # <\n'),
            (closet, "is in no wall", '{ class = "door", at = [10, 10] }, # <\n'),
            (steps('{ name = "x", at = "container" } # <') + "\n" + closet,
             "have no way to get to container", '{ class = "container", at = [10, 10] },'),
            ('[actions.go] # <\non = "door"', "go is already an action"),
            ('[actions.oil]\non = "door"\nsets = { width = 2 } # <', "width is built in"),
        ):
            with self.subTest(cause):
                staff = (actor("a", "day", keys=", shift = [0, 5]")
                         + actor("b", "night", keys=", shift = [5, 9]") + WARD)
                whole = world(text, "".join(things) + staff,
                              THEATRE + '\npill = { is = "product" }', "")
                result = self.run_world(whole, {"a": WORKER})
                line = whole[:whole.index("# <")].count("\n") + 1
                self.assertEqual(result.returncode, 2, result.stderr)
                self.assertRegex(result.stderr, rf"w\.toml:{line}: .*{re.escape(cause)}")

    def test_version_1_has_no_jobs(self):
        result = self.run_world("version = 1\n[jobs.j]\nsteps = []", {"a": ""})
        self.assertIn("w.toml:2: a world with jobs starts with version = 2", result.stderr)
