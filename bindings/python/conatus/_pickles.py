"""Pickles the Python objects of one snapshot."""

import io
import operator
import pickle
from collections.abc import Callable, Mapping
from types import FunctionType, ModuleType
from typing import Any

from ._core import Completion, Error, World


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, name_of: Callable[[Any], Any]) -> None:
        super().__init__(file, protocol=5)
        self._name_of = name_of

    def persistent_id(self, item: Any) -> Any:
        return self._name_of(item)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, named: Callable[[Any], Any]) -> None:
        super().__init__(file)
        self._named = named

    def persistent_load(self, name: Any) -> Any:
        return self._named(name)


class Pickles:
    """Objects are loaded in the order in which they were dumped, and keep what they share.

    What belongs to the system goes by its name, and comes back as that of the restored system.
    """

    def __init__(self, world: World, system: object, classes: Mapping[str, object],
                 plugins: Mapping[str, ModuleType]) -> None:
        self._world = world
        self._system = system
        self._classes = classes
        self._plugins = plugins
        self._completions: list[Completion] = []
        self._numbers: dict[int, int] = {}  # Of completions, by id.
        self._buffer = io.BytesIO()
        self._pickler = _Pickler(self._buffer, self._name_of)
        self._unpickler = _Unpickler(self._buffer, self._named)

    def dump(self, item: object) -> tuple[bytes, list[Completion]]:
        """Also gives the completions that no earlier object has held."""
        earlier = len(self._completions)
        self._fill(b"")
        self._pickler.dump(item)
        return self._buffer.getvalue(), self._completions[earlier:]

    def load(self, data: bytes, completions: list[Completion]) -> Any:
        self._completions += completions
        self._fill(data)
        return self._unpickler.load()

    def _fill(self, data: bytes) -> None:
        self._buffer.seek(0)
        self._buffer.truncate(self._buffer.write(data))
        self._buffer.seek(0)

    def _name_of(self, item: object) -> tuple[Any, ...] | None:
        if isinstance(item, Completion):
            if self._numbers.setdefault(id(item), len(self._completions)) == len(self._completions):
                self._completions.append(item)
            return "completion", self._numbers[id(item)]
        if isinstance(item, World):
            return ("world",)
        if item is self._system and item is not None:
            return ("system",)
        if not isinstance(item, type | FunctionType):
            return None
        for signature, declared in self._classes.items():
            if item is declared:
                return "environment", signature
        if item.__module__ in self._plugins and "<" not in item.__qualname__:
            return "plugin", item.__module__, item.__qualname__
        return None

    def _named(self, name: tuple[Any, ...]) -> object:
        match name:
            case "completion", number:
                return self._completions[number]
            case ("world",):
                return self._world
            case ("system",) if self._system is not None:
                return self._system
            case "environment", signature if signature in self._classes:
                return self._classes[signature]
            case "plugin", module, path if module in self._plugins:
                return operator.attrgetter(path)(self._plugins[module])
        raise Error(f"a Python object refers to the {' '.join(name)}, which this host lacks")
