"""Where actions, functions, environments and state are declared."""

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ._environment import Environment

Touches = typing.Literal["serial", "reads", "local", "tracked", "nothing"]
AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])
AnyEnvironment = TypeVar("AnyEnvironment", bound=Callable[..., Environment])


@dataclass(frozen=True)
class Declared:
    """An action, a function or an environment."""

    kind: typing.Literal["action", "function", "environment"]
    signature: str
    target: Callable[..., Any]
    help: str
    touches: Touches


@dataclass(frozen=True)
class State:
    name: str
    save: Callable[[], Any]
    restore: Callable[[Any], object]


Declaration = Declared | State


class Library:
    """Declarations that any number of systems can include. A plugin is a file that has one.

    A signature marks each argument `+` (an input), `-` or `?`, as in "bar.tip(+Bill, -Tip)". The
    docstring is the help that `conatus doc` shows.
    """

    def __init__(self) -> None:
        self._declarations: list[Declaration] = []

    def action(self, signature: str, *,
               touches: Touches = "serial") -> Callable[[AnyFunction], AnyFunction]:
        """Declares an action. The function takes the inputs, and its result is the outputs.

        It fails by returning None if there are outputs, and False if there are none. A generator
        gives an answer for each `yield`. An `async def` holds only the calling intention. A first
        parameter named `context` gets a Context, and a next one named `done` a Completion.
        """
        return self._decorator("action", signature, touches)

    def function(self, signature: str) -> Callable[[AnyFunction], AnyFunction]:
        """Declares an arithmetic function, such as "geo.distance(+X, +Y)"."""
        return self._decorator("function", signature, "reads")

    def environment(self, signature: str) -> Callable[[AnyEnvironment], AnyEnvironment]:
        """Declares a subclass of Environment, under a name such as "lamp(+Delay)"."""
        return self._decorator("environment", signature, "serial")

    def state(self, name: str, save: Callable[[], Any], restore: Callable[[Any], object]) -> None:
        """Puts what `save` gives in each snapshot, and calls `restore` with it."""
        self._declare(State(name, save, restore))

    def include(self, library: "Library") -> None:
        """Declares all that another library has declared so far."""
        for declaration in list(library._declarations):
            self._declare(declaration)

    def _declare(self, declaration: Declaration) -> None:
        self._declarations.append(declaration)

    def _decorator(self, kind: typing.Literal["action", "function", "environment"], signature: str,
                   touches: Touches) -> Callable[[AnyFunction], AnyFunction]:
        if not isinstance(signature, str):
            raise TypeError(f'{kind} needs a signature, as in @library.{kind}("name(+Input)")')
        if touches not in typing.get_args(Touches):
            raise ValueError(f"touches is one of {typing.get_args(Touches)}, not {touches!r}")

        def declare(target: AnyFunction) -> AnyFunction:
            text = inspect.cleandoc(target.__doc__ or "")
            self._declare(Declared(kind, signature, target, text, touches))
            return target

        return declare
