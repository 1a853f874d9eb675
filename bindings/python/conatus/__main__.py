"""The conatus command. It runs in this process, so that plugins see this Python's packages."""

import ctypes
import io
import os
import signal
import sys
from pathlib import Path


def main() -> int:
    package = Path(__file__).parent
    arguments = [b"conatus", *map(os.fsencode, sys.argv[1:])]
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and a program does not.
        signal.signal(number, signal.SIG_DFL)
    library = next(package.glob("lib/libconatus.so*"), None)
    if library is None:  # The package is in a build's lib/conatus/python.
        os.execv(package.parents[3] / "bin/conatus", arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # The command may exit without a flush.
    pointers = (ctypes.c_char_p * (len(arguments) + 1))(*arguments, None)
    return int(ctypes.CDLL(str(library)).conatus_main(len(arguments), pointers))


if __name__ == "__main__":
    sys.exit(main())
