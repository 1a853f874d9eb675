"""A program that was compiled against a released C interface needs no new build."""

import re
import subprocess
import unittest

from support import BUILD, ROOT

RECORDED = {line for path in (ROOT / "tests/formats/c_interface").glob("version*.txt")
            for line in path.read_text("utf-8").splitlines()}
HEADERS = "".join(path.read_text("utf-8") for path in ROOT.glob("*/include/conatus/*_c.h"))


def declarations(headers):
    code = re.sub(r"/\*(?s:.*?)\*/", "", headers)
    found = re.findall(r"CONATUS_\w+ = \d+|^(?:CONATUS_\w+|typedef) (?:[^;{]|\{[^}]*\})*", code,
                       re.M)
    return {" ".join(each.split()) for each in found}


class BinaryInterface(unittest.TestCase):
    def test_it_has_all_that_is_recorded_and_no_more(self):
        self.assertEqual(declarations(HEADERS), RECORDED)

    def test_the_library_exports_every_function(self):
        exported = subprocess.run(["nm", "-D", "--defined-only", BUILD / "lib/libconatus.so"],
                                  capture_output=True, text=True, check=True).stdout.split()
        declared = set(re.findall(r"^CONATUS_\w+ [^(=]*?(\w+)\(", "\n".join(RECORDED), re.M))
        self.assertEqual(declared - set(exported), {"conatus_c_plugin_install"})

    def test_a_break_is_found(self):
        for old, new in (("CONATUS_TRACE = 2", "CONATUS_TRACE = 3"),
                         ("uint32_t keys;", "uint64_t keys;")):
            self.assertEqual(len(RECORDED - declarations(HEADERS.replace(old, new))), 1)
