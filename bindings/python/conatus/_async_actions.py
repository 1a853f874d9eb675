"""Runs `async def` actions on an event loop, while the system goes on."""

from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from ._core import Completion, is_false
from ._terms import literal

if TYPE_CHECKING:
    from ._installation import Installation

_loops: dict[int, asyncio.AbstractEventLoop] = {}  # By process, since a fork has no thread.


def shared_loop() -> asyncio.AbstractEventLoop:
    """One for all systems, so that their actions can share a client or a semaphore."""
    if os.getpid() not in _loops:
        loop = asyncio.new_event_loop()
        if _loops.setdefault(os.getpid(), loop) is loop:
            threading.Thread(target=loop.run_forever, name="conatus actions", daemon=True).start()
        else:
            loop.close()
    return _loops[os.getpid()]


def starter(installation: Installation, function: Callable[..., Awaitable[Any]],
            takes_context: bool, has_output: bool) -> Callable[..., None]:
    """Makes a slow action, which takes `done` after any context."""

    async def perform(done: Completion, arguments: list[Any]) -> None:
        try:
            result = await function(*arguments)
            if result is None if has_output else is_false(result):
                done.fail(f"the action gave {result}")
            else:
                done.succeed(result if has_output else None)
        except asyncio.CancelledError:
            done.fail("the action was cancelled")
            raise
        except (TimeoutError, asyncio.TimeoutError) as error:
            text = installation.exceptions.add(error)
            done.fail(text, [literal("error", literal("timeout")), literal("error_msg", text)])
        except BaseException as error:  # Even SystemExit must not end the loop.
            done.fail(installation.exceptions.add(error))

    def start(*given: Any) -> None:
        arguments = list(given)
        done: Completion = arguments.pop(takes_context)
        future = asyncio.run_coroutine_threadsafe(perform(done, arguments),
                                                  installation.loop or shared_loop())
        done.on_cancel(future.cancel)

    return start
