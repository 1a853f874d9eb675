"""Does each of many jobs in a process of its own."""

import multiprocessing
import signal
import sys
from collections.abc import Callable, Generator
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from ._core import Error
from ._exceptions import describe

Result = TypeVar("Result")


def each_forked(job: Callable[[int], Result], count: int,
                processes: int) -> Generator[tuple[int, Result | Error], None, None]:
    """Gives each number below `count` with its job's result, as they end.

    A fork has the functions of a notebook, which no pool could be sent. And since each does one
    job, no job sees the variables that another has changed, and a crash loses only one.
    """
    forking = multiprocessing.get_context("fork")
    running: dict[Any, tuple[int, BaseProcess]] = {}
    started = 0
    try:
        while started < count or running:
            while started < count and len(running) < processes:
                reader, writer = forking.Pipe(duplex=False)
                with writer:
                    process = forking.Process(target=_work, args=(job, started, writer))
                    process.start()
                running[reader] = started, process
                started += 1
            for ready in wait(list(running)):
                number, ended = running[ready]
                result = _receive(ready, ended)
                del running[ready]
                yield number, result
    finally:
        for reader, (_, unfinished) in running.items():
            unfinished.kill()
            unfinished.join()
            reader.close()


def _work(job: Callable[[int], object], number: int, writer: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with.
    try:
        result = job(number)
        sys.stdout.flush()
        writer.send(result)
    except Exception as error:
        writer.send(Error(str(error) if isinstance(error, Error) else describe(error)))


def _receive(reader: Any, process: BaseProcess) -> Any:
    with reader:
        try:
            result = reader.recv()
        except EOFError:
            process.join()
            return Error(f"its process ended early, with status {process.exitcode}")
    process.kill()  # It would wait for any threads that its actions have left.
    process.join()
    return result
