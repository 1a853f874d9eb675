"""No result depends on the platform's libraries or its compiler, as docs/architecture.md says."""

import re
import unittest

from support import BUILD, ROOT, CommandTest
from test_layering import compiled_objects, symbols_of

# IEEE 754 leaves their rounding to the C library, as C leaves the order of ties to qsort.
VARYING = re.compile(r"(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot"
                     r"|erfc?|[lt]gamma)[fl]?|qsort|rand")
UNSPECIFIED = re.compile(r"std::(ranges::)?(\w+_distribution|shuffle|sample|reduce)\b|long double")


def varying_calls(objects: list[tuple[set[str], set[str]]]) -> list[str]:
    """Of (folders, needed symbols)."""
    return sorted(f"{min(folders)} calls {name}" for folders, needed in objects for name in needed
                  if VARYING.fullmatch(name))


class Libraries(unittest.TestCase):
    def test_no_object_calls_a_function_that_varies(self) -> None:
        objects = [(folders, symbols_of(path)[0]) for path, folders in compiled_objects()]
        self.assertIn("fmod", set().union(*(needed for _, needed in objects)))
        self.assertEqual(varying_calls(objects), [], "use runtime/math/elementary.h")

    def test_such_a_call_is_found(self) -> None:
        self.assertEqual(varying_calls([({"stdlib/knn"}, {"sincos", "cosf", "sqrt", "fmod"})]),
                         ["stdlib/knn calls cosf", "stdlib/knn calls sincos"])

    def test_no_source_uses_an_algorithm_that_the_standard_leaves_open(self) -> None:
        sources = [path for top in ("runtime", "stdlib", "embed", "tools")
                   for path in (ROOT / top).rglob("*") if path.suffix in (".h", ".cpp")]
        self.assertGreater(len(sources), 500)
        self.assertEqual([path for path in sources if UNSPECIFIED.search(path.read_text("utf-8"))],
                         [])

    def test_no_generated_literal_is_too_long_for_msvc(self) -> None:
        files = [BUILD / "agents/libraries.inc", *(BUILD / "tools").rglob("*.inc")]
        sizes = [len(text) for file in files
                 for _, text in re.findall(rb'R"(\w+)\((.*?)\)\1"', file.read_bytes(), re.DOTALL)]
        self.assertGreater(len(sizes), 20)
        self.assertLess(max(sizes), 16_380)


class Programs(CommandTest):
    def printed(self, body: str) -> str:
        result = self.run_source(f"!go. +!go <- {body}.")
        self.assertEqual(result.stderr, "")
        return result.stdout.removeprefix("[a] ").rstrip()

    def test_powers_and_roots_are_rounded_rightly(self) -> None:
        self.assertEqual(self.printed('.print([10 ** 23 - 1e23, math.cbrt(3375), 1 ** (0 / 0)])'),
                         "[0,15,NaN]")

    def test_a_nan_has_no_sign(self) -> None:
        body = "Zero = 0; N = Zero / Zero; N = -N; N = math.sqrt(Zero - 1); N = math.log(Zero - 1)"
        self.assertEqual(self.printed(body + "; .print(math.median([N, 1, 2]))"), "2")

    def test_a_set_keeps_the_first_of_equal_items(self) -> None:
        items = ", ".join(["Minus"] + [f"{20 - each}, 0" for each in range(20)])
        body = f"Zero = 0; Minus = -Zero; .union([{items}], [], [Least | _]); .print(1 / Least)"
        self.assertEqual(self.printed(body), "-Infinity")

    def test_the_first_bad_argument_is_reported(self) -> None:
        for formula, parameter in (("X = math.pow(one, two)", "Base"),
                                   ("X = math.clamp(one, two, three)", "Number"),
                                   ('.replace("text", one, two, X)', "Pattern")):
            with self.subTest(formula):
                result = self.run_source(f"!go. +!go <- {formula}; .print(X).")
                self.assertIn(f"for {parameter}, but got one", result.stderr)
