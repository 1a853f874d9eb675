"""The terms for which Python has no type of its own."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Literal:
    """An atom or a structure, such as `door` or `at(3, 4)[source(radar)]`.

    A pattern has the name and the arguments: `case Literal("at", [x, y])`. For `~at(3, 4)` the
    name there is "~at", so that no pattern takes a literal for its opposite.
    """

    __match_args__ = ("signed_name", "arguments")

    name: str
    arguments: tuple[Any, ...] = ()
    annotations: tuple[Any, ...] = ()
    is_negated: bool = False
    space: str = "default"

    @property
    def signed_name(self) -> str:
        return "~" + self.name if self.is_negated else self.name

    def annotated(self, *annotations: Any) -> Literal:
        return replace(self, annotations=(*self.annotations, *annotations))

    def negated(self) -> Literal:
        return replace(self, is_negated=not self.is_negated)

    def qualified(self, space: str) -> Literal:
        """The same literal in a namespace."""
        return replace(self, space=space)

    def __getitem__(self, index: int) -> Any:
        return self.arguments[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Literal):
            return NotImplemented
        # The order of annotations does not count.
        return (self._core() == other._core()
                and all(each in other.annotations for each in self.annotations)
                and all(each in self.annotations for each in other.annotations))

    def __hash__(self) -> int:
        return hash(self._core())

    def __repr__(self) -> str:
        from ._core import to_source  # That module imports this one.
        return to_source(self)

    def _core(self) -> tuple[Any, ...]:
        return self.name, tuple(self.arguments), self.is_negated, self.space


@dataclass(frozen=True, slots=True)
class Variable:
    """An unbound variable. Two of one name are the same, except that each `_` is new."""

    name: str = "_"

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Code:
    """AgentSpeak that a system reads when it is given it, such as `{ warm :- sun }`."""

    source: str

    def __str__(self) -> str:
        return self.source


def literal(name: str, /, *arguments: Any, **fields: Any) -> Literal:
    """`literal("at", 3, 4)` is `at(3,4)`, and `literal("census", age=34)` is `census(age(34))`."""
    if not isinstance(name, str):
        raise TypeError(f"a literal's name is a string, not {name!r}")
    named = (Literal(field, (value,)) for field, value in fields.items())
    return Literal(name, (*arguments, *named))
