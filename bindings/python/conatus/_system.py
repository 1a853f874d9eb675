"""A multi-agent system."""

from __future__ import annotations

import inspect
import os
import typing
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any

from . import _core
from ._console import ProblemPrinter, print_line
from ._environment import Argument, Environment
from ._library import Declaration, Library
from ._terms import Code, Literal
from ._viewer import Page, page_of

Clock = typing.Literal["virtual", "real"]
Progress = typing.Literal["on_time", "idle", "out_of_budget", "waiting", "stopped", "paused"]
FilePath = str | os.PathLike[str]
Name = str | Literal  # A plan gives an agent's name as an atom.

_NO_BUDGET = 2**64 - 1
# A copy makes these anew. Any others are the user's, and are pickled.
_OWN_ATTRIBUTES = {"_declarations", "_native", "_options", "_installation", "_is_pause_wanted",
                   "_print_problem"}


class System(Library):
    """Agents, their environment and their clock. Times are in milliseconds.

    Declare actions before loading the agents that use them. Whatever is refused raises Error, and
    the system stays usable. Use it from one thread at a time; any thread may call `pause` and
    `interrupt`, and read `now`.
    """

    def __init__(self, clock: Clock = "virtual", seed: int = 0, threads: int = 1, *,
                 trace: bool = False) -> None:
        """With `trace`, the system keeps all that happens in memory, for `view`."""
        if clock not in typing.get_args(Clock):
            raise ValueError(f'the clock is "virtual" or "real", not {clock!r}')
        if threads < 1:
            raise ValueError(f"a system needs at least one thread, not {threads}")
        super().__init__()
        self._native = _core.System(clock == "virtual", _checked_seed(seed), threads)
        self._options = {"clock": clock, "seed": seed, "threads": threads, "trace": trace}
        self._installation = self._native.installation()
        self._installation.host = weakref.ref(self)
        # The collector cannot see into a native bound method, so that would keep the system alive.
        self._installation.exceptions.pause_host = partial(_core.System.pause, self._native)
        self._is_pause_wanted = False
        self._print_problem = ProblemPrinter(self._installation.exceptions.traceback_for)
        self.on_print(print_line)
        self.on_problem(self._print_problem)
        if trace:
            self._native.start_trace()

    # Setting up

    def load_plugin(self, path: FilePath) -> None:
        """Takes the declarations of a Python file or a shared library."""
        self._native.load_plugin(path)

    def set_parameter(self, name: str, value: Any) -> None:
        """Overrides a project's default. Call it before `load_project`."""
        self._native.set_parameter(name, value)

    def set_limit(self, name: str, value: float) -> None:
        """Changes one of the limits in docs/limits.md."""
        self._native.set_limit(name, value)

    def set_think_time(self, milliseconds: float) -> None:
        """Makes each reasoning cycle take that long on the system's clock."""
        self._native.set_think_time(milliseconds)

    def set_encoding(self, name: str) -> None:
        """Such as "windows-1251", for files that are not UTF-8."""
        self._native.set_encoding(name)

    # Listening. An exception from a callback pauses the run, which then raises it.

    def on_print(self, callback: Callable[[str, str], object] | None) -> None:
        """Gives `callback` each agent and line, in place of standard output. None drops them."""
        self._native.on_print(callback)

    def on_problem(self, callback: Callable[[str], object] | None) -> None:
        """Gives it each warning and unhandled failure, in place of stderr. None drops them."""
        self._native.on_problem(callback or (lambda text: None))

    def on_trace(self, callback: Callable[[str, Any], object] | None) -> None:
        """Gives it each agent and event of `conatus.trace`. The environment's name is empty."""
        self._native.on_trace(callback)

    def on_row(self, callback: Callable[[str, Literal], object] | None) -> None:
        """Gives it each agent and row of `conatus.record`, and each point of a series."""
        self._native.on_row(callback)

    def on_instant(self, callback: Callable[[], object] | None) -> None:
        """Calls it whenever agents have done all that they can at the present time."""
        self._native.on_instant(callback)

    # Loading

    def load_project(self, path: FilePath) -> None:
        """Loads a .mas2j or .jcm file, a folder that holds one, or an .asl file."""
        self._native.load_project(path)

    def add_source(self, file: FilePath, text: str) -> None:
        """Gives AgentSpeak a file's name, for `add_agent`, includes and `.create_agent`."""
        self._native.add_source(os.fspath(file), text)

    def add_agent(self, name: str, file: FilePath) -> str:
        """Gives the agent's name, which has a number added if it was taken."""
        return self._native.add_agent(name, os.fspath(file))

    def set_environment(self, call: Literal | Code | Callable[..., Environment],
                        /, *arguments: Any, **keywords: Any) -> None:
        """Takes a class and its arguments, or a declared one's call, as `literal("lamp", 500)`."""
        if isinstance(call, Environment):
            raise TypeError("the system makes its environment, so give the class and its "
                            f"arguments, as in set_environment({type(call).__name__}, ...)")
        if callable(call):
            arguments = _by_position(call, arguments, keywords)
            name = getattr(call, "__name__", "environment").lower()
            marks = ", ".join(f"+Argument{number + 1}" for number in range(len(arguments)))
            self.environment(f"{name}({marks})" if arguments else name)(call)
            call = Literal(name, tuple(map(Argument, arguments)))
        elif arguments or keywords:
            raise TypeError("only a class takes further arguments; put them in the literal")
        self._native.set_environment(call)

    # Agents

    def add_belief(self, agent: Name, belief: Literal | Code) -> None:
        self._native.add_belief(agent, belief)

    def remove_belief(self, agent: Name, pattern: Literal | Code) -> None:
        self._native.remove_belief(agent, pattern)

    def add_goal(self, agent: Name, goal: Literal | Code) -> None:
        self._native.add_goal(agent, goal)

    def send(self, sender: Name, receiver: Name, performative: Name, content: Any) -> None:
        """Delivers a message. A string arrives as a string."""
        self._native.send(sender, receiver, performative, content)

    def query(self, agent: Name, formula: str | Literal | Code,
              limit: int | None = None) -> list[dict[str, Any]]:
        """Gives the variables of each answer. A string is read as AgentSpeak."""
        if limit is not None and limit < 0:
            raise ValueError(f"a limit is from zero up, not {limit}")
        return self._native.query(agent, formula, limit)

    def has_agent(self, name: Name) -> bool:
        return self._native.has_agent(name)

    @property
    def agents(self) -> list[str]:
        return self._native.agents()

    # Running. Ctrl-C raises KeyboardInterrupt between two rounds, and the run can go on.

    def run(self, until: float | None = None) -> Progress:
        """Runs until nothing can happen any more, the system stops, or the clock shows `until`."""
        if until is None:
            return self._go_on(self._native.run)
        return self._go_on(lambda: self._native.run_until(until))

    def step(self, milliseconds: float, budget: int | None = None) -> Progress:
        """Moves the virtual clock on, or does what is due on the real one. It never sleeps.

        It returns early after about `budget` reasoning cycles.
        """
        if not milliseconds >= 0 or (budget is not None and budget < 1):
            raise ValueError("a step needs a time from zero up, and a budget above zero")
        start = self.now
        return self._go_on(lambda: self._native.step(max(0, milliseconds - (self.now - start)),
                                                     budget or _NO_BUDGET))

    async def run_async(self, until: float | None = None) -> Progress:
        """Runs on another thread, with async actions on this event loop. Cancelling it pauses."""
        import asyncio  # It is slow to import.

        self._installation.loop = loop = asyncio.get_running_loop()
        running = loop.run_in_executor(None, self.run, until)
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            self.pause()
            await running
            self._is_pause_wanted = False
            raise
        finally:
            self._installation.loop = None

    def pause(self) -> None:
        """Makes the present or else the next `run` or `step` give "paused", after its round."""
        self._is_pause_wanted = True
        self._native.pause()

    def interrupt(self) -> None:
        """Stops the system for good."""
        self._native.interrupt()

    def close(self) -> None:
        """Stops the system and ends its environment. Leaving a `with` block does this."""
        self._native.close()

    # Looking

    @property
    def now(self) -> float:
        """Milliseconds since the start, on the system's clock."""
        return self._native.now()

    def parameter(self, name: str) -> Any:
        return self._native.parameter(name)

    @property
    def metrics(self) -> dict[str, float]:
        return self._native.metrics()

    @property
    def exit_status(self) -> int:
        """The second argument of `.stopMAS`, or 1 if the run has ended with an error."""
        return self._native.exit_status()

    @property
    def unhandled_failures(self) -> int:
        """How many goals have failed with no plan to handle that."""
        return self._native.unhandled_failures()

    @property
    def exceptions(self) -> list[BaseException]:
        """The last 100 that actions and the environment have raised, with their tracebacks."""
        return list(self._installation.exceptions.latest)

    @property
    def current_environment(self) -> Any:
        """The environment's object if it is in Python, or None. `restore` makes a new one."""
        return self._installation.environment

    def trace(self) -> str:
        """The text of a trace file for the run so far."""
        if not self._options["trace"]:
            raise _core.Error("the system has kept no trace; make it with trace=True")
        return self._native.trace()

    def view(self, height: int = 600) -> Page:
        """A replay of the run so far, which a notebook shows in its cell."""
        return page_of(self.trace(), height)

    # Saving

    def save(self) -> bytes:
        """A snapshot of the whole run. The Python objects in it are pickled."""
        return self._native.save()

    def restore(self, snapshot: bytes, seed: int | None = None) -> None:
        """Goes back to a snapshot. With another seed, the random numbers take another course."""
        self._native.restore(bytes(snapshot), None if seed is None else _checked_seed(seed))

    def reload(self) -> int:
        """Gives living agents the plans that their sources have now. Gives how many changed."""
        return self._native.reload()

    def __getstate__(self) -> tuple[Any, ...]:
        added = {name: value for name, value in vars(self).items() if name not in _OWN_ATTRIBUTES}
        return self._options, self._declarations, self.save(), added

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        options, declarations, snapshot, added = state
        System.__init__(self, **options)
        vars(self).update(added)
        for declaration in declarations:
            self._declare(declaration)
        self.restore(snapshot)

    def __enter__(self) -> System:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "_native"):
            self._native.destroy()

    def __repr__(self) -> str:
        return f"<conatus.System at {self.now:g} ms on the {self._options['clock']} clock>"

    def _declare(self, declaration: Declaration) -> None:
        self._installation.install(declaration)
        super()._declare(declaration)

    def _go_on(self, call: Callable[[], Progress]) -> Progress:
        while True:
            progress = call()
            self._installation.exceptions.raise_interruption()
            if progress != "paused":
                return progress
            if self._is_pause_wanted:
                self._is_pause_wanted = False
                return progress
            # The pause was for a signal or an exception, which has been dealt with.


# What an experiment runs: a project, or a function that fills an empty system.
Model = FilePath | Callable[[System], object]


def load(system: System, model: Model, parameters: typing.Mapping[str, Any] | None,
         library: Library | None) -> None:
    if library is not None:
        system.include(library)
    for name, value in (parameters or {}).items():
        system.set_parameter(name, value)
    if callable(model):
        model(system)
    else:
        system.load_project(model)


def _by_position(make: Callable[..., Environment], arguments: tuple[Any, ...],
                 keywords: dict[str, Any]) -> tuple[Any, ...]:
    if not keywords:
        return arguments
    bound = inspect.signature(make).bind(None, *arguments, **keywords)
    bound.apply_defaults()
    if only_keywords := keywords.keys() & bound.kwargs.keys():
        raise TypeError(f"an environment cannot have the keyword-only {min(only_keywords)}")
    return bound.args[1:]


def _checked_seed(seed: int) -> int:
    if not (isinstance(seed, typing.SupportsIndex) and 0 <= seed < 2**64):
        raise ValueError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r}")
    return seed
