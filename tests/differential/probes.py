"""Programs that try a few unrelated formulas, each in a goal of its own."""

import re
from collections.abc import Callable

from dice import Dice

# Each $word is replaced by a random term of that kind.
TESTS = """
.length($whole,X) | .length($whole,$index) | .empty($whole) | .member(X,$list)
.member($item,$list) | .member($pattern,$terms) | .nth($index,$whole,X) | .nth(X,$list,Y)
.nth(X,$list,$item) | .concat($list,$list,X) | .concat($list,$terms,$list,X)
.concat($string,$term,X) | .concat($atom,$number,$string,X) | .concat($string,$string,$string)
.reverse($whole,X) | .sort($terms,X) | .sort($list,X) | .min($terms,X) | .max($terms,X)
.min(Y,.member(Y,$list),X) | .max(f(Y),.member(Y,$list),X) | .delete($index,$whole,X)
.delete($atom,$list,X) | .delete($string,$string,X) | .delete($index,$index,$whole,X)
.union($list,$list,X) | .intersection($list,$list,X) | .difference($list,$list,X)
.prefix(X,$list) | .suffix(X,$list) | .sublist(X,$list) | .prefix($list,$list)
.suffix($list,$list) | .sublist([X,$item],$list) | .prefix($string,$string)
.suffix($string,$string) | .prefix(X,$string) | .suffix(X,$string)
.range(X,$index,$index) | .range(X,$index,7,2) | .range(X,5,$index,-2) | .range($index,1,$index)
.substring($string,$string) | .substring($string,$string,X) | .substring($string,$string,X,Y)
.substring(X,$string,$index) | .substring(X,$string,$index,$index) | .substring($atom,$term)
.upper_case($string,X) | .lower_case($term,X) | .replace($string,$string,$string,X)
.replace($term,$string,$string,X) | .term2string($term,X) | .term2string(X,$text)
.atom($term) | .number($term) | .string($term) | .list($term) | .literal($term)
.structure($term) | .ground($pattern) | .type($term,X) | .add_annot($literal,$item,X)
.add_annot($terms,$atom,X) | .add_nested_source($literal,$atom,X)
.remove_source_annot($literal,X) | .copy_term($term,X) | .setof(Y,.member(Y,$terms),X)
.findall(f(Y),.member(Y,$list) & Y > $item,X) | .count(.member(_,$list),X)
.replace($string,$regex,$replacement,X) | .replace($string,$regex,$replacement,X)
.delete($regex,$string,X) | .sublist([$item|_],$list) | .suffix([$item|X],$list)
.prefix([X|Y],$list) | .range($number,0,3) | .range(X,$number,2) | .concat($terms,[a|Y],X)
.nth($number,$list,X) | .delete($literal,$terms,X)
.eval(X,$term < $term) | .eval(X,.member($item,$list) & not .empty($whole))
"""

RELATIONS = r"""
$pattern = $pattern | $pattern = $term | X = $term | [X|Y] = $terms | [X,Y|Z] = $list
$term == $term | $term \== $term | $term < $term | $term >= $term | $literal <= $literal
$terms > $terms | $literal =.. X | $literal =.. [X,Y,Z] | X =.. [$atom,$terms,$list]
X =.. [ns,$atom,$list,[]] | f[X] = f$annotations | f[X|Y] = f$annotations
X$annotations = f$annotations | f$annotations = f$annotations | X::Y = $literal | ~X = $literal
X = $sum | X = $sum | X = f($sum) | $sum < $sum | $sum == $sum | not $pattern = $term
X = $number & Y = $sum_of_x | X = $number & Y = [$sum_of_x] | X = Y & Y = $term
X = $literal & Y = X$annotations | X = $term & f(X,Y) = f(Z,Z)
"""

COLLECTIONS = {
    "set": """.set.add(X,$item) | .set.add(X,$term) | .set.add_all(X,$list) | .set.remove(X,$item)
        .set.union(X,$list) | .set.difference(X,$list) | .set.intersection(X,$list)
        .set.clear(X) | .set.copy(X,Y) | .set.to_list(X,Y) | .length(X,Y) | .member($item,X)
        .findall(Z,.member(Z,X),Y) | .empty(X)""",
    "map": """.map.put(X,$item,$term) | .map.put(X,$atom,$item) | .map.put(X,$atom,$item)
        .map.get(X,$atom,Y) | .map.get(X,$item,Y,$term) | .map.remove(X,$atom,Y) | .map.clear(X)
        .findall(Z,.map.key(X,Z),Y) | .findall(Z,.map.value(X,Z),Y) | .map.copy(X,Y)
        .length(X,Y) | .map.key(X,$atom)""",
    "queue": """.queue.add(X,$term) | .queue.add(X,$item) | .queue.add_all(X,$list)
        .queue.add_all(X,$list) | .queue.head(X,Y) | .queue.remove(X,Y) | .queue.remove(X,_)
        .queue.clear(X) | .queue.copy(X,Y) | .queue.to_list(X,Y) | .length(X,Y)
        .member($item,X)""",
}

REGEXES = "a* a*? (a)(b)? (?<n>[a-c]+) ^|$ (b|) . (?=b) [^a] (-|,) ( a{2} (.)(.)"
REPLACEMENTS = "x <$0> $1 $2$1 $10 ${n} $ $x"
FORMATS = "%s %5s| %-6s| %.2f %8.3f %08.2f %,.1f %+.0f %e %.3e %g %d %S %b %% %(.1f %.1s %q"


def choices(table: str) -> list[str]:
    return re.split(r" \| |\n *", table.strip())


def fill(dice: Dice, template: str, spoil: bool = False) -> str:
    """With `spoil`, one argument is of any kind at all."""
    kinds: dict[str, Callable[[], str]] = {
        "atom": dice.atom, "index": dice.index, "number": dice.number, "string": dice.string,
        "regex": lambda: f'"{dice.word(REGEXES)}"',
        "replacement": lambda: f'"{dice.word(REPLACEMENTS)}"',
        "item": dice.constant, "term": dice.term,
        "list": lambda: dice.list_of(dice.constant),
        "terms": lambda: dice.list_of(lambda: dice.term(1)),
        "whole": lambda: dice.one_of(dice.string, kinds["list"]),
        "literal": lambda: dice.literal(lambda: dice.term(1)),
        "annotations": lambda: dice.annotations(dice.atom),
        "pattern": lambda: dice.term(1, lambda: dice.one_of(dice.variable, dice.atom)),
        "text": lambda: '"' + dice.term(2, lambda: dice.one_of(dice.atom, dice.index)) + '"',
        "sum": lambda: dice.expression(2, dice.number),
        "sum_of_x": lambda: dice.expression(2, lambda: dice.word("X X 2 0.5")),
    }
    holes = list(re.finditer(r"\$(\w+)", template))
    spoiled = dice.choice(holes).start() if spoil and holes else None
    return re.sub(r"\$(\w+)", lambda hole: dice.term(1) if hole.start() == spoiled
                  else kinds[hole[1]](), template)


def show(label: str, formula: str) -> str:
    variables = "".join(f'," ",{name}' for name in "XYZ" if name in formula)
    return f'.print("> {label}"{variables})'


def once_or_all(dice: Dice, label: str, formula: str) -> str:
    if dice.chance(0.4):
        return f'for ({formula}) {{ {show(label, formula)} }}; .print("> {label} end")'
    if not formula.startswith(".") and re.search("^not |^-| & ", formula):
        return f"?({formula}); {show(label, formula)}"
    return f"{formula}; {show(label, formula)}"


def program(bodies: dict[str, str]) -> str:
    return "\n".join([
        "!main.",
        "+!main <- " + "; ".join(f"!try({label})" for label in bodies) + ".",
        *(f"+!try({label}) <- {body}." for label, body in bodies.items()),
        '-!try(X)[error(Y)] <- .print("> ",X," error ",Y).'])


def actions(dice: Dice) -> str:
    bodies = {}
    for number in range(5):
        spoil = dice.chance(0.15)
        label = f"{'spoiled' if spoil else 'probe'}{number}"
        bodies[label] = once_or_all(dice, label, fill(dice, dice.choice(choices(TESTS)), spoil))
    value = dice.one_of(dice.number, dice.number, dice.constant)
    bodies["format"] = f'.printf("> format {dice.word(FORMATS)}",{value})'
    return program(bodies)


def relations(dice: Dice) -> str:
    labels = [f"probe{number}" for number in range(6)]
    return program({label: once_or_all(dice, label, fill(dice, dice.choice(choices(RELATIONS))))
                    for label in labels})


def collections(dice: Dice) -> str:
    bodies = {}
    for kind, table in COLLECTIONS.items():
        by_priority = kind == "queue" and dice.chance(0.3)
        steps = [f".{kind}.create(X{',priority' * by_priority})"]
        for number in range(dice.randint(3, 6)):
            formula = fill(dice, dice.choice(choices(table)))
            if by_priority and re.search("to_list|copy", formula):
                continue
            otherwise = show(f"{kind} no", "X")
            step = f"if ({formula}) {{ {show(kind, formula)} }} else {{ {otherwise} }}"
            if by_priority:  # Jason shows its heap.
                step = step.replace('," ",X', '," ",.length(X)')
            steps.append(step.replace("Y", f"Y{number}"))
        bodies[kind] = ";\n  ".join(steps)
    return program(bodies)
