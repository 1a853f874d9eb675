import ctypes
import gc
import os
import pickle
import sys
import threading
from collections.abc import Iterator

import conatus
from support import Host
from test_environments import Lamp


class Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _fields_ = [(name, ctypes.c_size_t) for name in (
        "arena", "ordblks", "smblks", "hblks", "hblkhd", "usmblks", "fsmblks", "uordblks",
        "fordblks", "keepcost")]


def holdings() -> list[int]:
    """Bytes from malloc, Python's blocks, threads and open files."""
    gc.collect()
    measure = ctypes.CDLL(None).mallinfo2
    measure.restype = Heap
    heap = measure()
    return [heap.uordblks + heap.hblkhd, sys.getallocatedblocks(), threading.active_count(),
            len(os.listdir("/proc/self/fd"))]


def use_a_system(number: int) -> None:
    """With each kind of action, cycles through the system, and work that is left undone."""
    host = Host()

    def endless(context: conatus.Context) -> Iterator[object]:
        while True:
            yield {"system": host, "number": number}

    async def later() -> str:
        return f"answer {number}"

    host.action("py.each(-X)")(endless)
    host.action("py.later(-X)")(later)
    host.action("py.broken")(lambda: 1 / 0)
    host.set_environment(Lamp, 500)
    host.add(f"""!g. +!g <- py.each(X); py.later(Y); +has(X, Y); +n("{number}"); !!h; switch_on.
                 +!h <- py.broken.""")
    host.run(until=100)
    if number % 10 == 0:
        host.restore(host.save())
        pickle.loads(pickle.dumps(conatus.System()))
    assert len(host.query("a", "has(X, Y)")) == len(host.exceptions) == 1


def test_ten_thousand_systems_leak_nothing() -> None:
    def after(numbers: range) -> list[int]:
        for number in numbers:
            use_a_system(number)
            if number % 50 == 0:
                gc.collect(1)
        return holdings()

    before = after(range(1000))
    growth = [now - then for now, then in zip(after(range(1000, 11_000)), before)]
    print("growth in bytes, blocks, threads and files:", growth)
    # The least that each system could leak is 32 bytes or one block.
    assert growth[0] < 10_000 * 16 and growth[1] < 1000 and growth[2:] == [0, 0]
