"""A program that was compiled against a released C interface needs no new build."""

import re
import unittest

from support import ROOT

RELEASED = (ROOT / "tests/formats/c_interface/version1.txt").read_text("utf-8").splitlines()
HEADERS = "".join(path.read_text("utf-8") for path in ROOT.glob("*/include/conatus/*_c.h"))


def missing_from(headers):
    code = re.sub(r"/\*(?s:.*?)\*/", "", headers)
    found = re.findall(r"CONATUS_\w+ = \d+|^(?:CONATUS_API|typedef) [^;]*", code, re.M)
    return set(RELEASED) - {" ".join(each.split()) for each in found}


class BinaryInterface(unittest.TestCase):
    def test_it_has_all_of_version_1(self):
        self.assertEqual(missing_from(HEADERS), set())

    def test_a_break_is_found(self):
        self.assertEqual(missing_from(HEADERS.replace("CONATUS_TRACE = 2", "CONATUS_TRACE = 3")),
                         {"CONATUS_TRACE = 2"})
