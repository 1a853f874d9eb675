"""The Python half of one system's library, whichever program is the host."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from . import _core
from ._environment import Environment, create
from ._exceptions import ExceptionLog
from ._library import Declaration, Declared, Library, State
from ._pickles import Pickles
from ._plugins import run_plugin

if TYPE_CHECKING:
    import asyncio


class Installation:
    def __init__(self, native: _core.Library) -> None:
        self._native = native
        self._environment_classes: dict[str, Callable[..., Any]] = {}
        self._plugins: dict[str, ModuleType] = {}
        self.host: Callable[[], object] = lambda: None  # Gives the conatus.System, if there is one.
        self.environment: Environment | None = None
        self.loop: asyncio.AbstractEventLoop | None = None  # The host's, for async actions.
        self.exceptions = ExceptionLog()

    def install(self, declaration: Declaration) -> None:
        if isinstance(declaration, State):
            self._native.declare_state(declaration.name, declaration.save, declaration.restore)
        elif declaration.kind == "environment":
            _check_parameters(declaration, supplied=1)
            if inspect.iscoroutinefunction(getattr(declaration.target, "act", None)):
                raise _refusal(declaration, "`act` cannot be async; keep `done` and use it later, "
                                            "or make that work an async action")
            self._native.declare_environment(declaration.signature, declaration.help,
                                             partial(create, declaration.target))
            self._environment_classes[declaration.signature] = declaration.target
        else:
            self._install_callable(declaration)

    def load_plugin(self, path: Path) -> None:
        module = run_plugin(path)
        self._plugins[module.__name__] = module
        libraries = [each for each in vars(module).values() if type(each) is Library]
        if not libraries:
            raise _core.Error("it has no library; write `library = conatus.Library()`, and "
                              "declare each action with @library.action(...)")
        for library in libraries:
            for declaration in library._declarations:
                self.install(declaration)

    def start_pickles(self) -> Pickles:
        return Pickles(self._native.world(), self.host(), self._environment_classes, self._plugins)

    def _install_callable(self, declared: Declared) -> None:
        function = declared.target
        names = _parameter_names(function)
        takes_context = names[:1] == ["context"]
        takes_done = names[takes_context:][:1] == ["done"]
        # In "llm.ask(+Context, +Question, -Answer)", the parameter is that input.
        inputs = re.findall(r"\+\s*(\w+)", declared.signature.lower())
        if inputs[:1] == names[:1] and _misfit(declared, takes_context + takes_done):
            takes_context = takes_done = False
        _check_parameters(declared, supplied=takes_context + takes_done)
        is_async = _is_a(inspect.iscoroutinefunction, function)
        is_generator = _is_a(inspect.isgeneratorfunction, function)
        kinds = is_async + is_generator + takes_done
        if _is_a(inspect.isasyncgenfunction, function) or kinds > 1:
            raise _refusal(declared, "it may be async, or a generator, or take `done`, but only "
                                     "one of these")
        if declared.kind == "function":
            if kinds > 0:
                raise _refusal(declared, "a function gives one result at once; make it an action")
            declare = self._native.declare_function
        elif is_async:
            from ._async_actions import starter  # asyncio is slow to import.
            has_output = _core.shape_of(declared.signature)[2] > 0
            function = starter(self, function, takes_context, has_output)
            declare = self._native.declare_slow_action
        elif takes_done:
            declare = self._native.declare_slow_action
        else:
            declare = self._native.declare_search if is_generator else self._native.declare_action
        declare(declared.signature, declared.help, _core.Touches[declared.touches], function,
                takes_context)


def _is_a(test: Callable[[Any], bool], function: Callable[..., Any]) -> bool:
    """Sees through decorators, and into objects that can be called."""
    return any(map(test, (function, inspect.unwrap(function), type(function).__call__)))


def _signature_of(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except ValueError:  # Some built-in functions have none.
        return None


def _parameter_names(function: Callable[..., Any]) -> list[str]:
    signature = _signature_of(function)
    return list(signature.parameters) if signature else []


def _check_parameters(declared: Declared, supplied: int) -> None:
    if reason := _misfit(declared, supplied):
        raise _refusal(declared, reason)


def _misfit(declared: Declared, supplied: int) -> str:
    """Why the function cannot take the inputs after `supplied` others. Empty if it can."""
    signature = _signature_of(declared.target)
    if signature is None:
        return ""
    fewest, most, _ = _core.shape_of(declared.signature)
    for count in (fewest, min(most, fewest + len(signature.parameters) + 1)):
        try:
            signature.bind(*[None] * (supplied + count))
        except TypeError as error:
            name = getattr(declared.target, "__name__", "its function")
            inputs = "1 input" if count == 1 else f"{count} inputs"
            return f"{name}{signature} cannot take {inputs}: {error}"
    return ""


def _refusal(declared: Declared, reason: str) -> _core.Error:
    return _core.Error(f'cannot declare "{declared.signature}": {reason}')
