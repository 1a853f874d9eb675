"""Includes and linking point one way, as docs/architecture.md says."""

import json
import re
import subprocess
import unittest
from pathlib import Path

from support import BUILD, ROOT

# Each public header, and its folder.
PUBLIC = {str(path.relative_to(ROOT / top / "include")): f"{top}/include"
          for top in ("runtime", "stdlib", "embed") for path in (ROOT / top).glob("include/**/*.h")}
PLATFORM = "runtime/platform"
MATH = "runtime/math"
# A folder may include its own row, and those above it.
LAYERS = [row.split() for row in """
    grammar
    runtime/include
    runtime/platform
    runtime/math
    runtime/term
    runtime/syntax
    runtime/native
    runtime/compile
    runtime/logic
    runtime/agent
    runtime/vm
    runtime/system
    runtime/interface
    agents
    stdlib/include
    stdlib/data
    stdlib/core
    stdlib/codec
    stdlib/outside
    stdlib/experiment
    stdlib/artifacts
    stdlib/space
    stdlib/knn
    stdlib/floor
    stdlib/world
    stdlib/jobs
    stdlib/venue
    stdlib/social
    stdlib/seating
    stdlib/posture
    stdlib/navigation
    stdlib
    embed/include
    embed/snapshot
    embed
    embed/c
    bindings/java
    bindings/python
    bindings/web
    training
    tools/cli tools/command
    tools/cluster
    tools/tables
    tools/inspect
    tools/trace
    tools/labs
    tools/viewer
    tools/run
    tools/sweep
    tools/check
    tools/format
    tools/manual
    tools/lsp
    tools/testing
    tools/repl
    tools/dap
    tools/scaffold
    tools/main
    """.strip().splitlines()]
RANKS = {folder: rank for rank, row in enumerate(LAYERS) for folder in row}
# The only folders that see these.
CONFINED = {"antlr4-runtime": "runtime/syntax/", "grammar/": "runtime/syntax/",
            "msgpack": "stdlib/codec/", "recastnavigation/": "stdlib/floor/",
            "mpi.h": "tools/cluster/mpi/", "httplib.h": "tools/viewer/http/",
            "jni.h": "bindings/java/", "zstd.h": "embed/snapshot/",
            "Python.h": "bindings/python/", "nanobind/": "bindings/python/"}
# Any other header in angle brackets that is not standard C++ is the operating system's.
LIBRARIES = """absl/ asio/ boost/ CLI/ conatus/ fmt/ glm/ msgpack nlohmann/ oneapi/ toml++/ unicode/
    recastnavigation/ CharStream.h Token.h TokenSource.h histedit.h httplib.h jni.h mpi.h
    antlr4-runtime.h stdbool.h stddef.h stdint.h zstd.h""".split()


def folder_of(path):
    return "/".join(path.split("/")[:-1][:2])


def is_like_a_plugin(folder):
    return folder.startswith("stdlib") and folder not in ("stdlib/core", "stdlib/codec")


def is_system_header(name):
    return name == "csignal" or ("." in name and not name.startswith(tuple(LIBRARIES)))


def fault(file, include):
    """Why `file` may not have `include`, which is in its quotes or angle brackets; or None."""
    name, own = include[1:-1], folder_of(file)
    if own not in RANKS:
        return "its folder has no layer"
    for library, home in CONFINED.items():
        if name.startswith(library) and not file.startswith(home):
            return f"only {home} sees it"
    is_binding = own.startswith("bindings/")
    if include.startswith("<") and own != PLATFORM and not is_binding and is_system_header(name):
        return f"only {PLATFORM} names the operating system"
    if include.startswith("<") or name.endswith(".inc"):
        return None
    other = PUBLIC.get(name, folder_of(name))
    if RANKS.get(other, len(LAYERS)) > RANKS[own]:
        return "it points the wrong way"
    is_open_to_plugins = name in PUBLIC or other in (PLATFORM, MATH) or is_like_a_plugin(other)
    if is_like_a_plugin(own) and not is_open_to_plugins:
        return "it is not the public interface"
    if is_binding and name not in PUBLIC and other != own:
        return "it is not the public interface"
    return None


def compiled_objects():
    """Each object of the product, with the folders of the sources that went into it."""
    for entry in json.loads((BUILD / "compile_commands.json").read_text("utf-8")):
        source = Path(entry["file"])
        output = Path(entry["directory"], re.search(r" -o (\S+)", entry["command"])[1])
        top = output.relative_to(BUILD).parts[0]
        if top in ("tests", "examples") or "templates" in source.parts:
            continue
        if top == "grammar":
            yield output, {top}
            continue
        is_unity = source.parent.name == "Unity"
        sources = re.findall(r'#include "(.*)"', source.read_text()) if is_unity else [source]
        yield output, {folder_of(str(Path(each).relative_to(ROOT))) for each in sources}


def symbols_of(path):
    """Those that an object needs, and those of ours that it alone defines."""
    listing = subprocess.run(["nm", "--extern-only", "--demangle", path], capture_output=True,
                             encoding="utf-8", check=True).stdout
    symbols = re.findall(r"^[ 0-9a-f]{16} (\w) (.*)$", listing, re.M)
    return ({name for kind, name in symbols if kind == "U"},
            {name for kind, name in symbols if kind in "TDBR" and "conatus" in name})


def links_upwards(objects):
    """Of (folders, needed, defined). An object of several folders may stand for any of them."""
    homes = {name: min(folders, key=RANKS.get)
             for folders, _, defined in objects for name in defined}
    return sorted(f"{user} needs {name} from {homes[name]}" for folders, needed, _ in objects
                  for user in [max(folders, key=RANKS.get)] for name in needed & homes.keys()
                  if RANKS[homes[name]] > RANKS[user])


class Layering(unittest.TestCase):
    def test_every_include_keeps_to_the_layers(self):
        includes = [(str(path.relative_to(ROOT)), include)
                    for top in ("runtime", "agents", "stdlib", "embed", "bindings", "tools")
                    for path in (ROOT / top).rglob("*")
                    if path.suffix in (".h", ".cpp") and "templates" not in path.parts
                    for include in re.findall(r"^#include (\S+)", path.read_text("utf-8"), re.M)]
        self.assertGreater(len(includes), 2000)
        self.assertEqual([(*each, fault(*each)) for each in includes if fault(*each)], [])

    def test_only_headers_with_a_portable_form_name_an_extension_of_gccs(self):
        extension = re.compile(r"__(attribute__|builtin_|asm__|int128|restrict|extension__|PRETTY)"
                               r"|#pragma (GCC|clang)|\btypeof\b")
        self.assertEqual(
            {path.name for top in ("runtime", "agents", "stdlib", "embed", "tools", "examples")
             for path in (ROOT / top).rglob("*")
             if path.suffix in (".h", ".c", ".cpp") and extension.search(path.read_text("utf-8"))},
            {"compiler.h", "export.h", "thread_local.h"})

    def test_each_kind_of_fault_is_found(self):
        for file, include, cause in (
            ("runtime/agent/a.cpp", '"runtime/system/system.h"', "wrong way"),
            ("runtime/include/conatus/a.h", '"runtime/term/term.h"', "wrong way"),
            ("stdlib/world/a.cpp", '"conatus/system.h"', "wrong way"),
            ("stdlib/seating/a.cpp", '"runtime/term/term.h"', "public interface"),
            ("stdlib/world/a.cpp", '"stdlib/core/core.h"', "public interface"),
            ("bindings/java/native/a.cpp", '"runtime/platform/files.h"', "public interface"),
            ("tools/check/a.cpp", "<antlr4-runtime.h>", "only runtime/syntax"),
            ("tools/run/a.cpp", "<unistd.h>", "operating system"),
            ("runtime/term/a.cpp", "<sys/stat.h>", "operating system"),
            ("tools/new/a.cpp", "<vector>", "no layer"),
        ):
            self.assertIn(cause, fault(file, include))

    def test_no_object_needs_a_symbol_from_a_later_layer(self):
        objects = [(folders, *symbols_of(path)) for path, folders in compiled_objects()]
        self.assertGreater(sum(len(defined) for *_, defined in objects), 1000)
        self.assertEqual(links_upwards(objects), [])

    def test_a_link_upwards_is_found(self):
        objects = [({"runtime/term"}, {"up"}, {"down"}), ({"embed"}, {"down"}, {"up"})]
        self.assertEqual(links_upwards(objects), ["runtime/term needs up from embed"])

    def test_the_manual_names_every_folder(self):
        page = (ROOT / "docs/architecture.md").read_text("utf-8")
        self.assertEqual([each for each in RANKS if each != "stdlib" and f"`{each}`" not in page
                          and f"`{each.removeprefix('tools/')}`" not in page], [])
