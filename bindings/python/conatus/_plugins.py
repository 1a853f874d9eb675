"""Runs a plugin's file, and finds the files beside it that it imports."""

import ast
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from ._core import Error
from ._exceptions import describe

_added_folders: set[str] = set()  # Those that plugins have put on sys.path.


def run_plugin(path: Path) -> ModuleType:
    """Runs the file anew, so that systems share none of its variables."""
    path = path.resolve()
    module = ModuleType("conatus_plugin_" + path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    _prefer_folder(path)
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise Error(describe(error)) from error
    return module


def imported_files(plugin: str) -> list[bytes]:
    """For the command, which must know when a sweep's code has changed."""
    return sorted(map(os.fsencode, _imports_of(Path(plugin))))


def _prefer_folder(plugin: Path) -> None:
    """Two projects may each have a `prices.py`, and each must get its own."""
    folder = str(plugin.parent)
    if folder in _added_folders or folder not in sys.path:
        _added_folders.add(folder)
        others = [each for each in sys.path if each in _added_folders and each != folder]
        # It goes last, so that a file named `queue.py` cannot break the host's imports.
        sys.path[:] = [each for each in sys.path if each not in _added_folders] + [folder, *others]
    if not (other_folders := _added_folders - {folder}):
        return
    names = {each.relative_to(folder).parts[0].removesuffix(".py") for each in _imports_of(plugin)}
    clashes = [name for name, module in list(sys.modules.items())
               if name.partition(".")[0] in names and other_folders & _roots_of(name, module)]
    for name in clashes:
        del sys.modules[name]


def _roots_of(name: str, module: ModuleType) -> set[str]:
    """The folders of sys.path that it came from."""
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None)]
    return {str(Path(each).parents[name.count(".")]) for each in places if each}


def _imports_of(plugin: Path) -> set[Path]:
    """Reads the import statements, so it also finds those that no action has reached yet."""
    folder = plugin.parent if not plugin.is_symlink() else plugin.resolve().parent
    found = {plugin}
    unread = [plugin]
    while unread:
        for module in _modules_named_in(unread.pop(), folder):
            for file in (module / "__init__.py", module.parent / f"{module.name}.py"):
                if file not in found and file.is_file():
                    found.add(file)
                    unread.append(file)
    return found - {plugin}


def _modules_named_in(file: Path, folder: Path) -> Iterator[Path]:
    """`import a.b` names both a and a/b."""
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, OSError):  # Importing it will say so.
        return
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        start, package = folder, ""
        if isinstance(node, ast.ImportFrom):
            package = node.module or ""
            if node.level > len(file.parents) or (node.level and file.parent == folder):
                continue
            start = file.parents[node.level - 1] if node.level else folder
        for alias in node.names:
            module = start
            for part in f"{package}.{alias.name}".strip(".").split("."):
                yield (module := module / part)
