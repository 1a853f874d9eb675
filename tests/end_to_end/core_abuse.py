"""Calls each of Jason's actions and functions with arguments that it does not expect."""

import itertools
import re

from support import CommandTest

# Good values, by the name that `conatus doc` gives an input, alone or after its action.
GOOD = {
    "Set": "Set", "Map": "Map", "Queue": "Queue", "Items": "[b, a]", "List": "[b, a]",
    "Whole": "[b, a]", "First": "[b]", "Second": "[a]", "ListOrTerm": "[b, a]", "What": "0",
    "Number": "1", "Radians": "1", "Numbers": "[1, 2]", "Limit": "1", "Last": "3", "Step": "1",
    ".range.First": "1", "math.min.First": "1", "math.min.Second": "2", "math.max.First": "1",
    "math.max.Second": "2", "Count": "2", "Seed": "1", "Timeout": "1", "Delay": "1",
    "Text": '"tea"', ".substring.Whole": '"tea"', ".replace.Pattern": '"(e)"',
    "Replacement": '"$1"', "Format": '"%s"', "When": '"now +1"', "Event": "{+a}",
    "Trigger": "{+a}", "Plans": "{+a <- true}", "Query": "true", "Receiver": "self",
    "Performative": "tell", "File": '"empty.asl"', ".create_agent.Source": '"empty.asl"',
    "Options": "[]", "Goals": "[]", "Folder": '"."', ".verbose.Level": "1",
}
ODD = re.split(r";\s+", """0; -1; 0.5; 1e18; Infinity; -Infinity; Infinity - Infinity; _; nothing;
    ~f(1); f(_)[a|_]; _[a]; _::f; ""; "%é("; []; [[]]; [1|_]; [a, "b", _]; {+_}; {}; {a;!b};
    {+!_ <- _}; {a :- _}; (a & _); _ + 1; askOne; Set; Map; Queue""")
# Each is a formula that makes Value, of the size Many or Deep.
LARGE = [
    ".findall(N, .range(N, Many, 1, -1), Value)",
    ".findall(f(_), .range(_, 1, Deep), Value)",
    ".findall(N, .range(N, 1, Many), L); .concat(é, L, Value)",
    ".findall(N, .range(N, 1, Many), L); .set.add_all(Value, L)",
    *(f"!nest({shape}, Deep, a, Value)" for shape in ("term", "list", "annotation", "formula")),
    "?open(Deep, Value)",
    "!nest(queue, Deep, a, Value)",
]
# Far larger than their memory.
SHARED = [f"!nest({shape}, 50, a, Value)" for shape in ("twice", "both", "lists", "queues")]

# The worker keeps its values where no action can remove them. The boss sees each call out.
WORKER = """
    open(0, _).
    open(N, f(T)) :- N > 0 & open(N - 1, T).
    +!make(Index, Many, Deep) <- !value(Index, Many, Deep, Value);
        .concat(v, Index, Text); .term2string(Key, Text); .namespace_set_prop(kept, Key, Value).
    +!kept(Key, Value) <- .namespace_get_prop(kept, Key, Value).
    +!try(Call, I, J) <- .set.add(Set, 1); .map.put(Map, a, 1); .queue.add(Queue, 1);
        .abolish(f(_));  // An earlier call may have told it a whole list of these.
        !bad(I, [Set, Map, Queue], A); !bad(J, [Set, Map, Queue], B);
        !call(Call, [Set, Map, Queue], A, B).
    -!try(Call, I, J)[error(Kind), error_msg(Why)]
       <- .log(severe, "failed ", Call, " ", I, " ", J, " ", Kind, " ", Why).
    +!nest(_, 0, T, T).
    +!nest(term, N, T, R) <- !nest(term, N - 1, f(T, 1), R).
    +!nest(list, N, T, R) <- !nest(list, N - 1, [T], R).
    +!nest(annotation, N, T, R) <- !nest(annotation, N - 1, f[T], R).
    +!nest(formula, N, T, R) <- !nest(formula, N - 1, (not T), R).
    +!nest(queue, N, T, R) <- .queue.add(Q, T); !nest(queue, N - 1, Q, R).
    +!nest(twice, N, T, R) <- !nest(twice, N - 1, f(T, T), R).
    +!nest(both, N, T, R) <- !nest(both, N - 1, (T & T), R).
    +!nest(lists, N, T, R) <- !nest(lists, N - 1, [T, T], R).
    +!nest(queues, N, T, R) <- .queue.add_all(Q, [T, T]); !nest(queues, N - 1, Q, R).
"""
FAILURE = re.compile(r"^\[bob\] failed (\d+) (\d+) \d+ (\w+) (.*)", re.M)
BOSS = """
    !go.
    +!go <- for (.range(Index, 1, %(made)d)) {
                .send(bob, achieve, make(Index, %(many)d, %(deep)d)); .wait(1) };
            for (.member([Call, Seconds], %(calls)s) & .range(I, 0, %(values)d)
                 & .range(J, 0, Seconds * %(values)d)) {
                .send(bob, achieve, try(Call, I, J)); .wait(2);
                .send(bob, unachieve, try(_, _, _)) };
            .print(survived); .stopMAS.
"""


def signatures(page):
    """Each as a name, whether it is a function, and a list of good arguments for each arity."""
    for name, rest, summary in re.findall(r"^### `([\w.]+)(\[?\(.*)`\n\n(.*)", page, re.M):
        if name.split(".")[0] not in ("", "math") or name == ".stopMAS":
            continue
        marks = re.findall(r"([+?-])(\w+)", rest)
        good = [GOOD.get(f"{name}.{each}") or GOOD.get(each, "tea") if mark == "+" else "_"
                for mark, each in marks]
        if "..." in rest:
            good.append("_")
        fewest = max(len(re.findall(r"[+?-]\w", rest.split("[")[0])), 1)
        yield name, summary.startswith("A function"), \
            [good[:arity] for arity in range(fewest, len(good) + 1)]


def calls_of(name, is_function, arities, in_pairs):
    """A and B stand for the odd values. Each call is also made for all of its answers."""
    for good in arities:
        places = range(len(good))
        spoilt = [{place: "A"} for place in places]
        spoilt += [{one: "A", other: "B" if in_pairs else "A"}
                   for one, other in itertools.combinations(places, 2)]
        for bad in spoilt:
            call = f"{name}({', '.join(bad.get(place, good[place]) for place in places)})"
            yield f"_ = {call}" if is_function else call
            if in_pairs and len(bad) == 1 and not is_function:
                yield f".count({call}, _)"


class SweepTest(CommandTest):
    def sweep(self, *flags, odd=(), made=(), many=0, deep=0):
        """Gives (call, value, kind, message) for each call that fails. None may do worse."""
        plans = [f"+!bad({index}, [Set, Map, Queue], Bad) <- Infinity = 1e308 * 10; Bad = {value}."
                 for index, value in enumerate(odd)]
        for index, formula in enumerate(made, 1):
            plans += [f"+!value({index}, Many, Deep, Value) <- {formula}.",
                      f"+!bad({index - 1}, _, Bad) <- !kept(v{index}, Bad)."]
        values = [*odd, *made]
        self.write("m.mas2j", "MAS m { agents: boss; bob; }")
        self.write("empty.asl", "")
        actions = list(signatures(self.conatus("doc", "--markdown").stdout))
        self.assertGreater(len(actions), 130)
        failures = []
        size = 12 if many else 1  # Large values take long to make.
        for group in (actions[start:start + size] for start in range(0, len(actions), size)):
            calls = [call for action in group for call in calls_of(*action, in_pairs=bool(odd))]
            self.write("bob.asl", "\n".join([WORKER, *plans, *(
                f"+!call({number}, [Set, Map, Queue], A, B) <- {call}."
                for number, call in enumerate(calls))]))
            self.write("boss.asl", BOSS % {
                "made": len(made), "many": many, "deep": deep, "values": len(values) - 1,
                "calls": [[number, int(bool(re.search(r"\bB\b", call)))]
                          for number, call in enumerate(calls)]})
            with self.subTest([name for name, _, _ in group]):
                result = self.capped("run", "m.mas2j", "--clock=virtual", "--seed=1", *flags)
                self.assertEqual(result.returncode, 0, result.stderr[-1000:])
                self.assertTrue(result.stdout.endswith("[boss] survived\n"), result.stderr[-1000:])
                self.assertNotRegex(result.stderr, r"could not go on|\+!make|no more memory")
                failures += [(calls[int(call)], values[int(index)], kind, message)
                             for call, index, kind, message in FAILURE.findall(result.stdout)]
        self.assertEqual([(call, value, message[:200]) for call, value, _, message in failures
                          if len(message) > 1000
                          or re.search(r"std::|_M_|bad_|::at|no more memory", message)], [])
        return failures


class CaseTest(CommandTest):
    def printed(self, body, *flags, plans=""):
        """With the kind and message of an error as the last line."""
        self.write("a.asl", f"""!go. +!go <- {body}.
            -!go[error(Kind), error_msg(Why)] <- .print(Kind, ": ", Why); .stopMAS.
            +!double(0, Text, Text).
            +!double(N, Text, Result) <- .concat(Text, Text, Twice); !double(N - 1, Twice, Result).
            {plans}""")
        result = self.capped("run", "a.asl", "--clock=virtual", "--seed=1", *flags)
        self.assertEqual(result.returncode, 0, result.stderr[:2000])
        return [line.removeprefix("[a] ") for line in result.stdout.splitlines()]

    def assert_passes(self, limit, body, *flags, plans=""):
        self.assertRegex("\n".join(self.printed(body, *flags, plans=plans)),
                         rf"\Aover_limit: .* the limit {limit}=\d+\Z")
