"""Includes point one way, as docs/architecture.md says."""

import re
import unittest

from support import ROOT

# Each public header, and its folder.
PUBLIC = {str(path.relative_to(ROOT / top / "include")): f"{top}/include"
          for top in ("runtime", "stdlib", "embed") for path in (ROOT / top).glob("include/**/*.h")}
PLATFORM = "runtime/platform"
# A folder may include its own row, and those above it.
LAYERS = [row.split() for row in """
    grammar
    runtime/include
    runtime/platform
    runtime/term
    runtime/syntax
    runtime/native
    runtime/compile
    runtime/logic
    runtime/agent
    runtime/system
    runtime/interface
    agents
    stdlib/include
    stdlib/data
    stdlib/core
    stdlib/outside
    stdlib/experiment
    stdlib/knn
    stdlib/world
    stdlib/social
    stdlib/seating
    stdlib/posture
    stdlib/navigation
    stdlib
    embed/include
    embed
    tools/cli tools/command
    tools/cluster
    tools/inspect
    tools/trace
    tools/labs
    tools/viewer
    tools/run
    tools/sweep
    tools/check
    tools/manual
    tools/lsp
    tools/testing
    tools/repl
    tools/scaffold
    tools/main
    """.strip().splitlines()]
RANKS = {folder: rank for rank, row in enumerate(LAYERS) for folder in row}
# The only folders that see these.
CONFINED = {"antlr4-runtime": "runtime/syntax/", "grammar/": "runtime/syntax/",
            "mpi.h": "tools/cluster/mpi/", "httplib.h": "tools/viewer/http/"}


def folder_of(path):
    return "/".join(path.split("/")[:-1][:2])


def is_like_a_plugin(folder):
    return folder.startswith("stdlib") and folder != "stdlib/core"


def fault(file, include):
    """Why `file` may not have `include`, which is in its quotes or angle brackets; or None."""
    name, own = include[1:-1], folder_of(file)
    if own not in RANKS:
        return "its folder has no layer"
    for library, home in CONFINED.items():
        if name.startswith(library) and not file.startswith(home):
            return f"only {home} sees it"
    if include.startswith("<") or name.endswith(".inc"):
        return None
    other = PUBLIC.get(name, folder_of(name))
    if RANKS.get(other, len(LAYERS)) > RANKS[own]:
        return "it points the wrong way"
    if is_like_a_plugin(own) and not (name in PUBLIC or other == PLATFORM or is_like_a_plugin(other)):
        return "it is not the public interface"
    return None


class Layering(unittest.TestCase):
    def test_every_include_keeps_to_the_layers(self):
        includes = [(str(path.relative_to(ROOT)), include)
                    for top in ("runtime", "agents", "stdlib", "embed", "tools")
                    for path in (ROOT / top).rglob("*")
                    if path.suffix in (".h", ".cpp") and "templates" not in path.parts
                    for include in re.findall(r"^#include (\S+)", path.read_text("utf-8"), re.M)]
        self.assertGreater(len(includes), 2000)
        self.assertEqual([(*each, fault(*each)) for each in includes if fault(*each)], [])

    def test_each_kind_of_fault_is_found(self):
        for file, include, cause in (
            ("runtime/agent/a.cpp", '"runtime/system/system.h"', "wrong way"),
            ("runtime/include/conatus/a.h", '"runtime/term/term.h"', "wrong way"),
            ("stdlib/world/a.cpp", '"conatus/system.h"', "wrong way"),
            ("stdlib/seating/a.cpp", '"runtime/term/term.h"', "public interface"),
            ("stdlib/world/a.cpp", '"stdlib/core/core.h"', "public interface"),
            ("tools/check/a.cpp", "<antlr4-runtime.h>", "only runtime/syntax"),
            ("tools/new/a.cpp", "<vector>", "no layer"),
        ):
            self.assertIn(cause, fault(file, include))

    def test_the_manual_names_every_folder(self):
        page = (ROOT / "docs/architecture.md").read_text("utf-8")
        self.assertEqual([each for each in RANKS if each != "stdlib" and f"`{each}`" not in page
                          and f"`{each.removeprefix('tools/')}`" not in page], [])
