"""Where a system's output goes unless the host listens, and the progress bar."""

import sys
import time
from collections import Counter
from collections.abc import Callable


def print_line(agent: str, line: str) -> None:
    print(f"[{agent}] {line}")


class ProblemPrinter:
    """Shows three problems for each place, as the command does, and counts the rest."""

    _SHOWN = 3

    def __init__(self, traceback_for: Callable[[str], str]) -> None:
        self._traceback_for = traceback_for
        self._counts: Counter[str] = Counter()

    def __call__(self, text: str) -> None:
        place = text.partition(": ")[0]
        if place in ("error", "warning", "note"):  # It has no place.
            place = text.partition("\n")[0]
        self._counts[place] += 1
        if self._counts[place] <= self._SHOWN:
            sys.stderr.write(text + self._traceback_for(text))
        elif self._counts[place] == self._SHOWN + 1:
            sys.stderr.write(f"{place}: note: more are not shown; on_problem gets them all\n")


class ProgressBar:
    """One line on standard error. If `is_wanted` is None, only in a terminal or a notebook."""

    _WIDTH = 30
    _SECONDS_BETWEEN_DRAWINGS = 0.1

    def __init__(self, is_wanted: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self.is_shown = is_watched if is_wanted is None else is_wanted
        self._start = time.monotonic()
        self._next_drawing = self._start
        self._line = ""

    def show(self, share: float | None, status: str) -> None:
        """`share` is from 0 to 1, or None if the end is not known."""
        now = time.monotonic()
        if not self.is_shown or (now < self._next_drawing and share != 1):
            return
        self._next_drawing = now + self._SECONDS_BETWEEN_DRAWINGS
        line = status
        if share is not None:
            line = f"[{'#' * int(share * self._WIDTH):<{self._WIDTH}}] {status}"
        if share is not None and 0 < share < 1:
            line += f", {(now - self._start) * (1 - share) / share:.0f} s left"
        print("\r" + line.ljust(len(self._line)), end="", file=sys.stderr, flush=True)
        self._line = line

    def erase(self) -> None:
        """Goes before any other output."""
        if self._line:
            print("\r" + " " * len(self._line), end="\r", file=sys.stderr, flush=True)
        self._line = ""

    def end_line(self) -> None:
        if self._line:
            print(file=sys.stderr, flush=True)
        self._line = ""
