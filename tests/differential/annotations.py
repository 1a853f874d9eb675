"""Programs that match several annotations at once, wherever a literal can be matched."""

from dice import Dice
from probes import once_or_all, program, show


def present(dice: Dice) -> str:
    return ",".join(dice.sample("a(1) a(2) a(3) b(1) b(2) c source(x) source(y)".split(),
                                dice.randint(1, 5)))


def wanted(dice: Dice) -> str:
    """Patterns of one name are all open or all ground: Jason misses matches of a mixture."""
    variables = list("XYZ")
    patterns = []
    for name in dice.sample(["a", "b", "source"], dice.randint(1, 2)):
        count = dice.randint(1, 2)
        if dice.chance(0.3) or len(variables) < count:
            values = dice.sample(["x", "y"] if name == "source" else ["1", "2"], count)
        else:
            values = [variables.pop(0) for _ in range(count)]
        patterns += [f"{name}({value})" for value in values]
    dice.shuffle(patterns)
    return ",".join(patterns)


def annotations(dice: Dice) -> str:
    bodies = {}
    plans = []
    for number in range(8):
        label, has, asks = f"n{number}", present(dice), wanted(dice)
        kind = dice.word("query query unify remove goal rule")
        if kind == "query":
            bodies[label] = f"+{label}[{has}]; " + \
                once_or_all(dice, label, f"{label}[{asks}] & true")
        elif kind == "unify":
            bodies[label] = f"p[{asks}] = p[{has}]; {show(label, asks)}"
        elif kind == "remove":
            bodies[label] = f"+{label}[{has}]; -{label}[{asks}]; " \
                f'.print("> {label} ",.count({label}))'
        elif kind == "goal":
            bodies[label] = f"!{label}[{has}]"
            plans += [f"+!{label}[{asks}] <- {show(label, asks)}.",
                      f'+!{label} <- .print("> {label} other").']
        else:
            bodies[label] = f'for ({label}[{asks}]) {{ {show(label, asks)} }}; ' \
                f'.print("> {label} end")'
            plans.append(f"{label}[{has}] :- true.")
    return "\n".join([program(bodies), *plans])
