"""Programs whose parts affect each other: beliefs, goals, intentions and messages.

They end because a rule or a plan only uses those of a higher number, and because a plan for a
belief changes no belief. They keep off what makes Jason loop or hang; docs/jason.md lists that.
"""

from collections.abc import Callable

from dice import Dice

PARTNER = "PARTNER"  # Stands for the other agent's name.
LAST_GOAL = 3
# Features that Jason gets wrong together.
CLASHES = {"meta": {"atomic", "conditions", "failures", "forks", "steering"},
           "subplans": {"failures", "steering"}, "forks": {"atomic"}}


class Author:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.marks = 0
        # Jason raises no event when a pattern takes one source of several.
        self.reacts_to_removals = dice.chance(0.5)

    def value(self) -> str:
        return self.dice.word("1 2 3 a")

    def argument(self) -> str:
        return self.dice.one_of(self.value, self.dice.variable, lambda: "_")

    def belief(self, argument: Callable[[], str]) -> str:
        dice = self.dice
        name = dice.word("p p p p q q ~p ns::p")
        text = f"{name}({argument()},{argument()})" if name == "q" else f"{name}({argument()})"
        if dice.chance(0.25):
            source = "[v]" if self.reacts_to_removals else "[source(bob)]"
            text += dice.choice(["[u]", "[u,v]", f"[k({argument()})]", source])
        return text

    def fact(self) -> str:
        return self.belief(self.value)

    def pattern(self) -> str:
        return self.belief(self.argument)

    def query(self, depth: int = 2, first_rule: int = 0) -> str:
        dice = self.dice
        if depth == 0 or dice.chance(0.4):
            if first_rule < 2 and dice.chance(0.25):
                return f"r{dice.randint(first_rule, 1)}({self.argument()})"
            return self.pattern()

        def part() -> str:
            return self.query(depth - 1, first_rule)
        return dice.one_of(
            lambda: f"{part()} & {part()}",
            lambda: f"({part()} | {part()})",
            lambda: f"not ({part()})",
            lambda: f"p(X) & X {dice.word('< > == >=')} {self.value()}",
            lambda: f".member({dice.variable()},[1,2,a]) & {part()}")

    def knowledge(self) -> list[str]:
        facts = [f"{fact}." for fact in self.dice.several(self.fact, 3, 7)]
        rules = [f"r{number}(X) :- {self.dice.word('p(X) q(X,Y) q(_,X)')} & "
                 f"{self.query(1, number + 1)}."
                 for number in (0, 1, self.dice.randint(0, 1))]
        return facts + rules

    def say(self, *terms: str) -> str:
        self.marks += 1
        return f'.print("> {self.marks}"' + "".join(f'," ",{term}' for term in terms) + ")"

    def say_variables(self, source: str) -> str:
        return self.say(*(name for name in "XYZ" if name in source))

    def change(self) -> str:
        dice = self.dice
        return dice.one_of(
            lambda: dice.word("+ + + +> +< ++ -+") + self.fact(),
            lambda: dice.word("+ -+") + self.fact(),
            lambda: dice.word("- - --") + self.belief(lambda: dice.word("1 2 _ _")),
            lambda: f".asserta({self.fact()})",
            lambda: f".assertz({self.fact().partition('[')[0]}[source(self)])",
            lambda: f".abolish({self.belief(lambda: dice.word('1 2 _'))})")

    def look(self) -> str:
        query = self.query()
        result = f"X{self.marks}"
        return self.dice.one_of(
            lambda: f"for ({query}) {{ {self.say_variables(query)} }}",
            lambda: f"if ({query}) {{ {self.say_variables(query)} }} else {{ {self.say()} }}",
            lambda: f".findall([X,Y],{query},{result}); {self.say(result)}",
            lambda: f".count({query},{result}); {self.say(result)}")

    def reactions(self, most: int) -> list[str]:
        def reaction() -> str:
            trigger = f"+{self.pattern()}"
            if self.reacts_to_removals and self.dice.chance(0.6):
                trigger = f"-{self.pattern().partition('[')[0]}"
            context = f" : {self.query(1)}" if self.dice.chance(0.3) else ""
            body = [self.say_variables(trigger + context), *self.dice.several(self.say, 0, 1)]
            return f"{trigger}{context} <- {'; '.join(body)}."
        return self.dice.several(reaction, 0, most)

    def dump(self) -> str:
        patterns = ["p(X)", "q(X,Y)", "~p(X)", "ns::p(X)"]
        return "+!dump <- " + ";\n  ".join(
            f"for ({pattern}[source(bob)|Z] | {pattern}[source(self)|Z]) "
            f"{{ {self.say_variables(pattern + 'Z')} }}" for pattern in patterns) + "."


class Planner(Author):
    """Writes plans for the goals g0 to g3, with the features that it is given."""

    def __init__(self, dice: Dice, features: set[str]) -> None:
        super().__init__(dice)
        self.features = features
        # Jason does not stop the forks inside a branch that has lost a race, and after a race it
        # skips failure plans.
        self.deepest_fork = dice.randint(0, LAST_GOAL)

    def uses(self, feature: str, probability: float) -> bool:
        return feature in self.features and self.dice.chance(probability)

    def subgoal(self, level: int) -> str:
        if level == LAST_GOAL:
            return self.say("X")
        number = self.dice.randint(level + 1, LAST_GOAL)
        annotation = "[u]" if self.dice.chance(0.1) else ""
        sign = "!!" if self.uses("intentions", 0.3) else "!"
        return f"{sign}g{number}({self.dice.word('1 2 3 X')}){annotation}"

    def failure(self) -> str:
        return self.dice.choice([".fail", "?p(9)", "X > 1", "!missing", ".fail(why(X))", "?t(X)",
                                 "?t(Y)", "X == 2", "X = 3", f"?{self.pattern()}"])

    def steering(self) -> str:
        dice = self.dice
        goal = f"g{dice.randint(0, LAST_GOAL)}({dice.word('1 2 _ _')})"
        steer = ".drop_intention .drop_desire .succeed_goal !!stop .succeed_goal !!stop"
        return dice.one_of(
            lambda: f"{dice.word(steer)}({goal})",
            lambda: f"{dice.word(steer)}({goal})",
            lambda: f".suspend({(one := goal.replace('_', '1'))}); {self.say()}; .resume({one})",
            lambda: f"if ({dice.word('.intend .desire')}({goal})) {{ {self.say()} }}",
            lambda: dice.choice([f".drop_event({goal})", ".drop_all_intentions", ".done",
                                 ".drop_all_desires", ".drop_intention"]))

    def reflection(self, level: int) -> str:
        dice = self.dice
        goal = f"g{dice.randint(min(level + 1, LAST_GOAL), LAST_GOAL)}"
        label, kept = f"n{self.marks}", f"Y{self.marks}"
        return dice.one_of(
            lambda: f".add_plan({{+!{goal}({self.value()}) <- {self.say()}}},self,begin)",
            lambda: f".add_plan({{+{self.fact()} <- {self.say()}}})",
            lambda: f".remove_plan({label}); .add_plan({{@{label} +!{goal}(Z2) : Z2 > 1 <- "
                    f"{self.say('Z2')}}},self,begin)",
            lambda: f".relevant_plans({{+!{goal}(2)}},L{kept}); .length(L{kept},{kept}); "
                    + self.say(kept),
            lambda: f"{kept} = {{ {self.say('X')}; {self.subgoal(level)} }}; {kept}",
            lambda: f"{kept} = {self.fact()}; {dice.word('+ - -+')}{kept}",
            lambda: f"{kept} = {self.fact()}; if ({kept}) {{ {self.say(kept)} }}")

    def block(self, level: int, depth: int) -> str:
        dice = self.dice

        def inner() -> str:
            return "; ".join(dice.several(lambda: self.step(level, depth - 1), 1, 2))
        if level <= self.deepest_fork and self.uses("forks", 0.6):
            may_race = level == self.deepest_fork and "failures" not in self.features
            sign = dice.word("|&| ||| |||") if may_race else "|&|"
            return f"({self.say()}; {inner()}) {sign} ({self.say()}; {inner()})"
        counter = f"n{self.marks}"
        return dice.one_of(
            lambda: f"if ({self.query(1)}) {{ {inner()} }}",
            lambda: f"if (X == 1) {{ {inner()} }} elif (X == 2) {{ {inner()} }} "
                    f"else {{ {inner()} }}",
            lambda: f"for (.member(Y,[1,2])) {{ {self.say('Y')}; {inner()} }}",
            lambda: f"+{counter}(1); +{counter}(2); while ({counter}(Z1)) "
                    f"{{ -{counter}(Z1); {self.say('Z1')} }}")

    def step(self, level: int, depth: int) -> str:
        if self.uses("failures", 0.15):
            return self.failure()
        if self.uses("library", 0.2):
            return self.reflection(level)
        if self.uses("steering", 0.15):
            return self.steering()
        if depth > 0 and self.dice.chance(0.25):
            return self.block(level, depth)
        if self.dice.chance(0.4):
            return self.subgoal(level)
        return self.dice.one_of(lambda: self.say("X"), self.change, self.change, self.look)

    def plan(self, level: int, head: str, context: str) -> str:
        label = f"@l{self.marks}[atomic] " if self.uses("atomic", 0.25) else ""
        condition = f" <: {self.fact()}" if self.uses("conditions", 0.2) else ""
        steps = self.dice.several(lambda: self.step(level, 1), 1, 3)
        body = ";\n  ".join([self.say("X"), *steps, self.say()])
        inner = ""
        if self.uses("subplans", 0.3):
            trigger = f"+!g{level + 1}(Y)" if self.dice.chance(0.6) else "+p(Y)"
            inner = f"\n  {{ {trigger} <- {self.say('X', 'Y')}. }}"
        return f"{label}+!{head}{context}{condition} <- {body}.{inner}"

    def plans(self, level: int) -> list[str]:
        dice = self.dice
        head = f"g{level}(X)"
        contexts = dice.several(lambda: " : " + dice.one_of(
            lambda: self.query(1), lambda: f"X {dice.word('< > ==')} 2"), 0, 1)
        if not contexts or "forks" in self.features or not self.uses("failures", 0.2):
            contexts.append("")
        plans = [self.plan(level, head, context) for context in contexts]
        if self.uses("failures", 0.55) or self.uses("steering", 0.3):
            wanted = dice.word("[error(Y)] [error(Y)] [error(Y)] [why(Y)] [error(ia_failed)]")
            wanted = "" if "steering" in self.features else wanted
            may_fail = level > 0 and "" in contexts and "intentions" not in self.features
            again = "; .fail" if may_fail and dice.chance(0.3) else ""
            plans.append(f"-!{head}{wanted} <- {self.say_variables('X' + wanted)}{again}.")
        if self.uses("meta", 0.4):
            plans.append(f"^!{head}[state(Y)] <- {self.say('X', 'Y')}.")
        return plans


def beliefs(dice: Dice) -> str:
    author = Author(dice)
    steps = dice.several(lambda: dice.one_of(author.change, author.look), 5, 9)
    return "\n".join([*author.knowledge(), "!main.",
                      "+!main <- " + ";\n  ".join([*steps, "!dump"]) + ".",
                      *author.reactions(3), author.dump()])


def goals(dice: Dice) -> str:
    odds = {"failures": 0.6, "intentions": 0.5, "forks": 0.25, "atomic": 0.2, "steering": 0.3,
            "conditions": 0.12, "subplans": 0.12, "meta": 0.1, "library": 0.3}
    features = {name for name, chance in odds.items() if dice.chance(chance)}
    for feature, others in CLASHES.items():
        if feature in features:
            features -= others
    planner = Planner(dice, features)
    first = ["!g0(1).", *([f"!g{dice.randint(0, 2)}(2)."] * planner.uses("intentions", 0.8))]
    return "\n".join([*planner.knowledge(), *first,
                      *(plan for level in range(LAST_GOAL + 1) for plan in planner.plans(level)),
                      f"+?t(2) <- {planner.say()}.", "+!stop(X) <- .fail_goal(X).",
                      *planner.reactions(2)])


def recursion(dice: Dice) -> str:
    """Rules and plans that work through lists and hand back answers."""
    author = Author(dice)

    def numbers() -> str:
        return dice.list_of(dice.index)

    def operation() -> str:
        return dice.expression(1, lambda: dice.word("X Y 1 2")).replace("div", "mod")
    clauses = [
        ["join([],X,X).", "join([X|Y],Z,[X|Z1]) :- join(Y,Z,Z1)."],
        ["pick(X,[X|Y],Y).", "pick(X,[Y|Z],[Y|Z1]) :- pick(X,Z,Z1)."],
        ["order([],[]).", "order(X,[Y|Z]) :- pick(Y,X,X1) & order(X1,Z)."],
        [f"fold([],{dice.index()}).", f"fold([X|Z],Z1) :- fold(Z,Y) & Z1 = {operation()}."],
        ["+!keep([],[]).", f"+!keep([X|Y],[X|Z]) : X {dice.word('< > ==')} 2 <- !keep(Y,Z)."],
        [f"+!keep([X|Y],Z) : X {dice.word('< >= >= <=')} {dice.index()} <- !keep(Y,Z)."],
        [f"+?sum([],{dice.index()}).", f"+?sum([X|Z],Z1) <- ?sum(Z,Y); Z1 = {operation()}."]]
    for group in clauses:
        dice.shuffle(group)
    plans = [line for group in clauses for line in group if line.startswith("+")]
    rules = [line for group in clauses for line in group if not line.startswith("+")]

    def use(number: int) -> str:
        query = dice.choice([f"join(X,Y,{numbers()})", f"join({numbers()},{numbers()},X)",
                             f"pick(X,{numbers()},Y)", f"order({numbers()},X) & X = [Y,Y|_]",
                             f"fold({numbers()},X)", f"join(_,[X,Y|_],{numbers()}) & X < Y"])
        goal = dice.choice([f"!keep({numbers()},X)", f"?sum({numbers()},X)", f"?({query})",
                            f"!keep({numbers()},[X|Y])"])
        body = dice.choice([f"for ({query}) {{ {author.say_variables(query)} }}",
                            f"{goal}; {author.say_variables(goal)}"])
        return f"+!try({number}) <- {body}."
    return "\n".join([*rules, "!main.", "+!main <- for (.range(X,0,5)) { !try(X) }.", *plans,
                      *map(use, range(6)), f"-!try(X)[error(Y)] <- {author.say('X', 'Y')}."])


def conversation(dice: Dice) -> tuple[str, str]:
    """An asker, and a partner that only reacts. The asker waits after whatever it sends."""
    author = Author(dice)

    def exchange() -> str:
        answer = f"Z{author.marks}"
        question = dice.one_of(author.pattern, lambda: dice.word("r0(_) r1(X) t(_) t(1)"))
        performative = "askOne" if "[" in question else dice.word("askOne askAll")
        ask = f".send({PARTNER},{performative},{question},{answer})"
        order = dice.one_of(
            lambda: f"{dice.word('tell tell untell')},{author.fact()}",
            lambda: f"tell,[{author.fact()},{author.fact()}]",
            lambda: f"{dice.word('achieve achieve unachieve')},learn({author.value()})",
            lambda: f"tellHow,{{+p({author.value()}) <- {author.say()}}}",
            lambda: f"signal,bell({author.value()})")
        settle = f"!settle({author.marks})"
        before = f".send({PARTNER},{order}); {settle}; " if dice.chance(0.5) else ""
        return f"{before}{ask}; {author.say(answer)}"
    asker = ["!main.", "+!main <- " + ";\n  ".join(dice.several(exchange, 3, 5)) + ".",
             f"+!settle(_) <- for (.range(_,1,3)) {{ .send({PARTNER},askOne,settled,_) }}.",
             f"-!main[error(X)] <- {author.say('X')}."]
    partner = [*author.knowledge(), "+?settled <- for (.range(_,1,10)) { .ground(a) }.",
               "+!learn(X) <- +p(X).", f"+?t(X) : p(X) <- {author.say('X')}.", "+?t(1).",
               f"+bell(X)[source(Y)] <- {author.say('X', 'Y')}."]
    return "\n".join(asker), "\n".join(partner)
