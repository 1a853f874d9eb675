"""A plugin or a host that was compiled for a released conatus needs no new build."""

import json
import re
import unittest

from support import ROOT

RELEASED = ROOT / "tests/formats/plugin/version1.json"
# Only the runtime derives from or returns these, so they may gain things at their ends.
GROWING = {"Context", "World", "Library", "Invocation", "Kind", "Progress", "Touches", "Clock", "C"}
VIRTUAL = r"virtual [^;{]*"
FIELD = r"^  (?!friend|struct|class|using|void)[\w:](?:[^=;{(\n]|\([^=\n]*\)>)* \w+(?= = |;)"


def tidy(parts):
    return [" ".join(each.split()) for each in parts]


def layouts(headers):
    """What compiled code relies on, in order: virtual functions, fields and enumerators."""
    found = {}
    for name, text in headers.items():
        text = re.sub(r"//.*|/\*(?s:.*?)\*/", "", text)
        if name == "conatus_c.h":
            found["C"] = tidy(re.findall(r"CONATUS_\w+ = \d+|^(?:CONATUS_API|typedef) [^;]*",
                                         text, re.M))
            continue
        for kind, body in re.findall(r"enum class (\w+)[^{]*\{([^}]*)", text):
            found[kind] = re.findall(r"\w+", body)
        for kind, body in re.findall(r"^(?:class|struct) (?:CONATUS_API )?(\w+)[^;{]*\{(.*?)^\};",
                                     text, re.M | re.S):
            found[kind] = tidy(re.findall(f"{VIRTUAL}|{FIELD}", body, re.M))
    return found


def broken(headers):
    now = layouts(headers)
    released = json.loads(RELEASED.read_text("utf-8"))
    now["C"] = [each for each in released["C"] if each in now["C"]]  # These are found by name.
    return [kind for kind, parts in released.items()
            if now[kind][:len(parts) if kind in GROWING else None] != parts]


def read_headers():
    # The others are templates, which are compiled whole into their users.
    return {path.name: path.read_text("utf-8") for path in sorted(ROOT.glob("*/include/**/*.h"))
            if path.name not in ("answers.h", "typed.h")}


class BinaryInterface(unittest.TestCase):
    def test_it_is_that_of_version_1(self):
        self.assertEqual(broken(read_headers()), [])

    def test_each_kind_of_break_is_found(self):
        for name, old, new, kind in [
            ("context.h", "  virtual void warn(", "  virtual void f();\n  virtual void warn(",
             "Context"),
            ("environment.h", "void settled() {}", "void settled() {}\n  virtual void f();",
             "Environment"),
            ("native.h", "  bool is_slow", "  int more = 0;\n  bool is_slow", "Native"),
            ("value.h", "double number_", "float number_", "Value"),
            ("system.h", "{ real, simulated }", "{ simulated, real }", "Clock"),
            ("conatus_c.h", "CONATUS_TRACE = 2", "CONATUS_TRACE = 3", "C"),
        ]:
            headers = read_headers()
            headers[name] = headers[name].replace(old, new)
            self.assertEqual(broken(headers), [kind])
