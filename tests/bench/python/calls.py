"""Measures what a call of a Python action costs:  python calls.py

A loop runs with the call and without it. The difference is all that the call takes, with the
function's own work. It prints the median of several pairs, in microseconds of CPU time.
"""

import statistics
import time
from collections.abc import Iterator

import conatus

CALLS = 200_000
PAIRS = 7

library = conatus.Library()
library.action("py.tip(+Bill, -Tip)")(lambda bill: bill / 8)
library.action("py.local_tip(+Bill, -Tip)", touches="local")(lambda bill: bill / 8)
library.function("py.eighth(+Bill)")(lambda bill: bill / 8)
library.action("py.upper(+Text, -Upper)")(str.upper)
library.action("py.sum(+List, -Sum)")(sum)
library.action("py.agent(-Name)")(lambda context: context.agent)
library.action("py.echo(+Term, -Same)")(lambda term: term)


@library.action("py.each(+N, -Same)")
def each(number: int) -> Iterator[int]:
    yield number


CASES = {
    "a number in and out": "py.tip(N, _)",
    'the same, with touches="local"': "py.local_tip(N, _)",
    "the same, as a function": "_ = py.eighth(N)",
    "a string in and out": 'py.upper("hello", _)',
    "a list of three numbers in": "py.sum([N, 2, 3], _)",
    "with a context": "py.agent(_)",
    "a generator's first answer": "py.each(N, _)",
    "a literal in and out": "py.echo(at(N, 4), _)",
}


def seconds_of(formula: str) -> float:
    system = conatus.System()
    system.include(library)
    system.add_source("a.asl", f"!g. +!g <- for (.range(N, 1, {CALLS})) {{ {formula} }}; +done.")
    system.add_agent("a", "a.asl")
    start = time.process_time()
    system.run()
    seconds = time.process_time() - start
    if not system.query("a", "done"):
        raise SystemExit(f"{formula} failed")
    return seconds


if __name__ == "__main__":
    for name, formula in CASES.items():
        extra = statistics.median(seconds_of(formula) - seconds_of("true") for _ in range(PAIRS))
        print(f"| {name} | {extra / CALLS * 1e6:.2f} |", flush=True)
