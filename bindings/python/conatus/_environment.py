"""The base class of environments."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from ._core import Completion, World
from ._terms import Literal


class Environment(ABC):
    """The world around the agents. It is made from a World and the arguments in its signature.

    No agent runs during these calls. An exception from `act` fails that action, and one from any
    other ends the run with status 1. A snapshot holds the environment as a pickle.
    """

    def __init__(self, world: World) -> None:
        self.world = world

    @abstractmethod
    def act(self, agent: str, action: Literal, done: Completion) -> None:
        """An agent acts. Its intention waits until `done` is used, now or later."""

    def woken(self, token: Any) -> None:
        """A timer of `World.wake_after` is due, or an action that is watched is cancelled."""

    def joined(self, agent: str) -> None:
        """An agent has started."""

    def left(self, agent: str) -> None:
        """An agent has been killed."""

    def settled(self) -> None:
        """Every agent waits, and time is about to move on. Decide simultaneous claims here."""

    def stopped(self) -> None:
        """A run or a step has ended. Report metrics that depend on the time here."""

    def closing(self) -> None:
        """The system is being closed, or is about to be restored from a snapshot."""


class Argument:
    """Takes one of the host's objects to an environment's constructor, without converting it.

    A snapshot holds none, since it has the environment itself, with whatever that has kept.
    """

    def __init__(self, *contents: object) -> None:
        self.contents = contents

    def __reduce__(self) -> tuple[Any, ...]:
        return Argument, ()


class _Placeholder(Environment):
    """Stands in until a snapshot's own environment is unpickled."""

    def act(self, agent: str, action: Literal, done: Completion) -> None:
        done.fail("the environment has not been restored")


def create(make: Callable[..., Environment], world: World, *arguments: object) -> Environment:
    if any(isinstance(each, Argument) and not each.contents for each in arguments):
        return _Placeholder(world)
    return make(world, *(each.contents[0] if isinstance(each, Argument) else each
                         for each in arguments))
