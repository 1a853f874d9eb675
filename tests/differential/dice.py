"""Random terms, as AgentSpeak source."""

import random
from collections.abc import Callable


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def word(self, choices: str) -> str:
        return self.choice(choices.split())

    def one_of(self, *makers: Callable[[], str]) -> str:
        return self.choice(makers)()

    def several(self, make: Callable[[], str], fewest: int, most: int) -> list[str]:
        return [make() for _ in range(self.randint(fewest, most))]

    def variable(self) -> str:
        return self.word("X Y Z")

    def atom(self) -> str:
        return self.word("a b c")

    def index(self) -> str:
        return str(self.randint(0, 3))

    def number(self) -> str:
        return self.word("0 1 2 3 1 2 3 7 10 -1 -4 0.5 2.5 -1.5 0.125 1000000 0.0001 1e10")

    def string(self) -> str:
        return '"' + "".join(self.several(lambda: self.choice("aabbc-,1"), 0, 4)) + '"'

    def constant(self) -> str:
        return self.one_of(self.atom, self.atom, self.index, self.index, self.number, self.string)

    def list_of(self, make: Callable[[], str], fewest: int = 0) -> str:
        return "[" + ",".join(self.several(make, fewest, 4)) + "]"

    def annotations(self, make: Callable[[], str]) -> str:
        def annotation() -> str:
            return self.one_of(self.atom, lambda: f"{self.word('k m source')}({make()})")
        return "[" + ",".join(self.several(annotation, 1, 2)) + "]"

    def literal(self, make: Callable[[], str]) -> str:
        arguments = ",".join(self.several(make, 0, 2))
        return (("ns::" if self.chance(0.08) else "") + ("~" if self.chance(0.1) else "")
                + self.word("f f g") + (f"({arguments})" if arguments else "")
                + (self.annotations(self.atom) if self.chance(0.25) else ""))

    def term(self, depth: int = 2, leaf: Callable[[], str] | None = None) -> str:
        if depth == 0 or self.chance(0.45):
            return (leaf or self.constant)()

        def part() -> str:
            return self.term(depth - 1, leaf)
        return self.one_of(lambda: self.literal(part), lambda: self.literal(part),
                           lambda: self.list_of(part))

    def expression(self, depth: int, leaf: Callable[[], str]) -> str:
        if depth == 0 or self.chance(0.2):
            return leaf()

        def operand() -> str:
            text = self.expression(depth - 1, leaf)
            return f"({text})" if self.chance(0.5) else text
        unary = "abs ceil floor round sqrt"
        lists = "sum mean median min std_dev"
        return self.one_of(
            lambda: f"{operand()} {self.word('+ - * / mod')} {operand()}",
            lambda: f"{operand()} {self.word('+ - * /')} {operand()}",
            lambda: f"({operand()}) ** {self.word('0 1 2 3')}",
            lambda: f"({self.word('7 -7 10 2.5 0 99')} div {self.word('1 2 3 -2 2.5')})",
            lambda: f"-({operand()})",
            lambda: f"math.{self.word(unary)}({operand()})",
            lambda: f"math.{self.word('min max')}({operand()},{operand()})",
            lambda: f"math.{self.word(lists)}({self.list_of(self.number, 1)})",
            lambda: f"math.max([{self.number()},0.5,{self.number()}])",  # Jason needs one over 0.
            lambda: f".length({self.one_of(self.string, lambda: self.list_of(self.atom))})")
