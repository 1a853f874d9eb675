"""The exceptions that users' code has raised."""

import traceback
from collections import deque
from collections.abc import Callable
from pathlib import Path

_PACKAGE = str(Path(__file__).parent)


class ExceptionLog:
    def __init__(self) -> None:
        self.latest: deque[BaseException] = deque(maxlen=100)
        self.pause_host: Callable[[], None] = lambda: None
        self._interruption: BaseException | None = None

    def add(self, exception: BaseException) -> str:
        """Gives the text of the failure."""
        self.latest.append(exception)
        if not isinstance(exception, Exception):  # KeyboardInterrupt and SystemExit are the host's.
            self._interruption = exception
            self.pause_host()
        return describe(exception)

    def raise_interruption(self) -> None:
        interruption, self._interruption = self._interruption, None
        if interruption is not None:
            raise interruption

    def traceback_for(self, problem: str) -> str:
        """As Python would print it. Empty if no exception has caused that problem."""
        words = " ".join(problem.split())
        for exception in reversed(list(self.latest)):
            # The engine shortens a long message, and joins its lines.
            if " ".join(describe(exception)[:400].split()) in words:
                return "".join(traceback.format_exception(exception))
        return ""


def describe(exception: BaseException) -> str:
    """Its type and message, and its traceback on one line, from the innermost call outwards."""
    places = [f"in {frame.f_code.co_name} at {frame.f_code.co_filename}:{line}"
              for frame, line in traceback.walk_tb(exception.__traceback__)
              if not frame.f_code.co_filename.startswith(_PACKAGE)]
    try:
        message = str(exception)
    except Exception:  # The goal must fail all the same.
        message = ""
    text = f"{type(exception).__name__}: {message}".removesuffix(": ")
    if places:
        text += f" ({', '.join(reversed(places))})"
    return text.encode(errors="backslashreplace").decode()  # A file's name may have surrogates.
