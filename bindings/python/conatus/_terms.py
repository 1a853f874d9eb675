"""The terms for which Python has no type of its own."""

from __future__ import annotations

from collections.abc import Hashable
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
        return _key(self) == _key(other)

    def __hash__(self) -> int:
        return hash(_key(self))

    def __repr__(self) -> str:
        from ._core import Error, to_source  # That module imports this one.
        try:
            return to_source(self)
        except (Error, TypeError, UnicodeError):  # No agent could be given it.
            return f"Literal({self.signed_name!r}, {self.arguments!r}, {self.annotations!r})"


def _key(term: Any) -> Hashable:
    """It is equal for two Python values that are the same term."""
    if isinstance(term, bool):
        term = Literal("true" if term else "false")
    if isinstance(term, dict):
        return dict, frozenset(map(_key, term.items()))
    if isinstance(term, Literal):
        annotations = frozenset(map(_key, term.annotations))  # Their order does not count.
        return Literal, term.name, _key(term.arguments), annotations, term.is_negated, term.space
    if isinstance(term, list | tuple):
        return tuple(map(_key, term))
    return term if isinstance(term, Hashable) else _ByEquality(term)


@dataclass(frozen=True, eq=False)
class _ByEquality:
    """Gives a hash to an object that has none, such as a set."""

    item: Any

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _ByEquality):
            return False
        # An array's == gives an array.
        return self.item is other.item or (self.item == other.item) is True

    def __hash__(self) -> int:
        return 0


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
