"""Calls each native action of the libraries with one part of its arguments spoilt at a time."""

import re

FAMILIES = ("conatus", "knn", "navigation", "posture", "seating", "social", "world")
# Good values, by the name that `conatus doc` gives an argument, alone or after action or family.
GOOD = {
    "Name": "guests", "Value": "0.5", "Default": "1", "Event": "seen(1)", "Row": "seen(n(1))",
    "knn.File": '"navigation/table.csv"', "Columns": "[linear(size, 2), categorical(colour)]",
    "Label": "label", "Rows": "[row([1, red], low)]", "Table": "Table", "Query": "[2, red]",
    "K": "1", "Clone": "Clone", "Pose": "[1, 0, 180]", "TargetPose": "[0, 0, 0]", "Rounds": "1",
    "navigation.File": '"navigation/recordings.csv"', "navigation.save.File": '"saved.toml"',
    "navigation.Settings": "[k(2), goal(1), guards(true)]",
    "Obstacles": "[disc([2, 0], 1), person([1, 1])]", "Memory": "memory(0, [0, 0], 0, 0, 0, 0)",
    "Options": '[target_walks(1, 2, 3), obstacles([]), plot("p.svg")]',
    "posture.File": '"posture/profile_version1.toml"', "Rest": "[1, 0, 0, 0]",
    "Postures": "[w(1, [0.8, 0.6, 0, 0])]", "Partner": "ann", "Slider": "mood",
    "Room": "cafe", "seating.open.Room": "room(Count)", "Traits": "[1, 0.5, 0]",
    "Description": "[size(8, 6), entrance(0, 3), table(t, [position(2, 5), seats(2), radius(1)])]",
    "Features": "[1, 1, 0, 0]", "seating.Settings": "[beta(0.5), pattern(leader)]",
    "seating.Key": "beta", "Person": "[profile(private), dominance(1), friends([ann])]",
    "Size": "1", "Party": "smiths", "Members": "[bob, ann]", "seating.Table": "t1", "Round": "1",
    "Elapsed": "1", "From": "[0, 0]", "To": "[5, 0]",
    "Call": "call(ann, give(order(1, ann, coffee), ann), use(order(2, ann, coffee), machine))",
    "Status": "status(attend(order(3, ann, coffee)), 0, 0)", "AsPrinted": "false",
    "Received": "1", "Done": "1", "Sociability": "0.5", "Animation": "1", "ChatShare": "0",
    "FriendsChatShare": "0", "Object": "machine", "Class": "stool", "Place": "perch1",
    "world.order_time.Place": "stool", "Worker": "barista", "One": "bob", "Other": "ann",
    "Actor": "bob", "Order": "Order", "Key": "slots", "Relation": "friend", "Product": "coffee",
    "Activity": "walk", "Whole": "machine", "Job": "job(1, a, bob)",
    "Step": "step(job(1, a, bob), b)", "Site": "machine", "Chosen": "[bob]",
    "Bids": "[bid(ann, sweep, 1, 0, 0)]", "Bidders": "[ann]", "Favours": "[favours(ann, 1, 0)]",
    "Weighting": "swapped",
}
# The world's own actions, which `conatus doc` does not list. Most need more than good arguments.
ENVIRONMENT = """attend(Order); chat(ann); claim(_); consume(spare);
    give(spare, ann); go([0, 1], 0.5); load(machine, Order); meet(ann, 1); occupy(machine);
    order(coffee, _); pick(spare); put(spare, table1); queue(machine); release(machine);
    reserve(perch1); reserve(machine, Order); shout(ann, hello); sit(perch1); tell(ann, hello);
    enter(stool, _); work(sweep, 1); add(stool, [9, 9], _); move(perch2, [9, 8]); set(ann, mood, 1);
    post(a, [], _); cancel(a); interrupt(a); assign(a, [bob], here); perform(a); defer(a)"""
PART = re.compile(r'"[^"]*"|\[\]|[\w.]+(?![\w.(])')
SOURCE = """
    !go.
    +!go <- navigation.load("navigation/clone_version1.toml", Clone);
            knn.table([linear(size), categorical(colour)], [row([1, red], low)], Table);
            posture.load("posture/profile_version1.toml");
            seating.open(cafe, "seating/version1.toml");
            order(coffee, Order); reserve(perch1); go(table1); pick(spare); go(machine);
            .findall(Each, .range(Each, 1, %(items)d), Long);
            Infinity = 1e308 * 10;
            Values = [0, -1, 0.5, 1e18, 1e308, -1e308, 1e-320, Infinity, Infinity - Infinity, _,
                      nothing, ~bob, bob(1), "", [], [[]], [1 | _], {+a}, Table];
            for (.range(Call, 1, %(good)d)) { !try(Call, 0, [Clone, Table, Order], 0) };
            for (.range(Call, %(good)d + 1, %(all)d)) {
                for (.nth(Index, Values, Bad)) { !try(Call, Index, [Clone, Table, Order], Bad) };
                if (Call <= %(whole)d) { !try(Call, 99, [Clone, Table, Order], Long) } };
            .print(survived); .stopMAS.
    // Some rightly wait for what never comes.
    +!try(Call, Index, Objects, Bad)
       <- !call(Call, Call * 100 + Index, Objects, Bad) ||| .wait(5000).
    -!call(Call, Count, _, _)[error_msg(Message)] <- .print(Call, " ", Count, " ", Message).
    +!alone <- if (seating.party.membership(_, _)) { seating.party.leave(_, _) }; posture.part.
    +!inside <- if (not world.instance(actor, bob)) { enter }.
    +!outside <- !inside; leave.
    +!seated <- !alone; seating.party.enter(cafe, smiths, [bob], []).
    """


def good_calls(page):
    """Each as a format and its inputs."""
    for name, arguments, summary in re.findall(r"^### `([\w.]+)\((.*)\)`\n\n(.*)", page, re.M):
        family = name.split(".")[0]
        # A series may not have a metric's name, so test_spaces.py tries that one alone.
        if family not in FAMILIES or family == name or name == "conatus.series":
            continue
        names = re.sub(r"\[.*", "", arguments).split(", ")
        inputs = [GOOD.get(f"{name}.{each[1:]}") or GOOD.get(f"{family}.{each[1:]}")
                  or GOOD[each[1:]] for each in names if each[0] == "+"]
        call = f"{name}({', '.join('{}' if each[0] == '+' else '_' for each in names)})"
        if summary.startswith("A function"):
            call = f"_ = {call}"
        if name in ("seating.party.enter", "posture.load"):
            call = f"!alone; {call}"
        elif name.startswith("seating.party"):
            call = f"!seated; {call}"
        yield call, inputs


def program(page, items):
    """Gives a program that makes the calls, and their texts. The good ones come first."""
    good = list(good_calls(page))
    actions = [(f"!{'outside' if name == 'enter' else 'inside'}; "
                f"{name}({', '.join(['{}'] * len(inputs))})", inputs)
               for name, rest in re.findall(r"(\w+)\((.*?)\)", ENVIRONMENT)
               for inputs in [re.findall(r"\[.*\]|[\w.]+", rest)]]
    whole, parts = [], []
    for call, inputs in good + actions:
        for place, each in enumerate(inputs):
            spoilt = [each[:part.start()] + "Bad" + each[part.end():]
                      for part in PART.finditer(each) if part[0] != each]
            for value in ["Bad", *spoilt]:
                (whole if value == "Bad" else parts).append(
                    call.format(*inputs[:place], value, *inputs[place + 1:]))
    calls = [call.format(*inputs) for call, inputs in good] + whole + parts
    counts = {"items": items, "good": len(good), "whole": len(good) + len(whole), "all": len(calls)}
    plans = [f"+!call({number}, Count, [Clone, Table, Order], Bad) <- {call}.\n"
             for number, call in enumerate(calls, 1)]
    return SOURCE % counts + "".join(plans), calls


def check_every_action(test, items):
    public, private = (test.conatus("doc", *name, "--markdown").stdout
                       for name in ([], ["seating.party"]))
    source, calls = program(public.replace("\n## social", private + "\n## social"), items)
    result = test.run_bob(source)
    test.assertEqual(result.returncode, 0, result.stderr[-2000:])
    *lines, last = result.stdout.splitlines()
    test.assertEqual(last, "[bob] survived", result.stderr[-2000:])
    errors = [(calls[int(call) - 1], int(count) % 100, message) for line in lines
              for _, call, count, message in [line.split(" ", 3)]]
    test.assertGreater(len(errors), 3000)
    # Only these fail, for want of a table, a job, a room or an absentee. So a spoilt call gets as
    # far as its spoilt part.
    test.assertEqual([call.split("(")[0] for call, _, _ in errors if "Bad" not in call],
                     ["!seated; seating.party.take_chair"] + [
                         f"world.{name}" for name in
                         "candidates expected job needs room site startable step".split()])
    test.assertEqual([(call, value, message[:200]) for call, value, message in errors
                      if len(message) > 2000 or re.search(r"std::|_M_|bad_|::at", message)], [])
