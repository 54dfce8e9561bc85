"""Plays episodes from code that is not async, such as a trainer's, in a notebook too."""

import asyncio
import os
import threading
from collections.abc import Coroutine, Iterable
from functools import cache
from typing import Any, TypeVar

import uvloop

T = TypeVar("T")


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Runs the coroutine on a loop of our own. An interrupt cancels it."""
    running = asyncio.run_coroutine_threadsafe(work, _loop())
    try:
        return running.result()
    finally:
        running.cancel()


def wait_for_all(works: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    async def together() -> list[T]:
        return await asyncio.gather(*works)

    return wait_for(together())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = uvloop.new_event_loop()
    threading.Thread(target=loop.run_forever, name="sightgym-blocking", daemon=True).start()
    return loop


os.register_at_fork(after_in_child=_loop.cache_clear)  # the child has no such thread
