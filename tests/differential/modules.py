"""Programs whose plans, beliefs and terms are in namespaces."""

from dice import Dice

SPACES = ["", "", "::", "m::", "n::", "default::"]


def modules(dice: Dice) -> str:
    def name() -> str:
        return dice.choice(SPACES) + dice.word("p(1) p(2) q")

    def probe(label: str) -> str:
        def say(*terms: str) -> str:
            return f'.print("> {label} ",{",".join(terms)})'

        def test(formula: str) -> str:
            return f"if ({formula}) {{ {say('yes')} }} else {{ {say('no')} }}"

        plan = f"{{+!{label} <- {say('learnt')}}}"
        return dice.one_of(
            lambda: test(f"{name()} {dice.word('== =')} {name()}"),
            lambda: f"+{name()}; {test(name())}",
            lambda: f"-{name()}; {say(f'.count({name()})')}",
            lambda: f"{dice.choice(SPACES)}X = {name()}; {say('X')}",
            lambda: f"Y::X = {name()}; {say('Y', 'X')}",
            lambda: f"X = [{name()},f({name()})]; {say('X')}",
            lambda: f"X = ({name()} & {name()}); {say('X')}",
            lambda: f"X = {name()}; +X; .findall(S,S::q,L); .sort(L,Z); {say('Z')}",
            lambda: dice.choice([f"+{plan}", f"+>{plan}", f".add_plan({plan})",
                                 f"X = {plan}; .add_plan(X)"]) + f"; !{dice.choice(SPACES)}{label}",
            lambda: say("this_ns"))

    lines = []
    calls = []
    for space in ("m", "n", "default"):
        labels = [f"{space}{number}" for number in range(3)]
        plans = [f"+!try({label}) <- {probe(label)}." for label in labels]
        plans.append('-!try(X)[error(Y)] <- .print("> ",X," error ",Y).')
        lines += plans if space == "default" else [f"{{begin namespace({space})}}", *plans, "{end}"]
        calls += [f"!{space}::try({label})" for label in labels]
    dice.shuffle(calls)
    return "\n".join(["!main.", f"+!main <- {'; '.join(calls)}.", *lines])
