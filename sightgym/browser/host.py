"""The thread that owns the browser, so that callers' loops and threads can come and go."""

import asyncio
import atexit
import ctypes
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import uvloop

from sightgym.browser.chromium import Chromium
from sightgym.browser.pool import Job, PagePool, finish
from sightgym.browser.renderers import Renderers
from sightgym.browser.replay import Player
from sightgym.browser.shelf import Shelf
from sightgym.errors import InfrastructureError, UsageError

MOST_PAGES = 64
MOST_LIVE_PAGES = 10_000
WATCHED_LIVE_PAGES = 4
LANES_PER_RENDERER = 16  # a page spends most of its time waiting for a frame

T = TypeVar("T")


@dataclass(frozen=True)
class App:
    """A folder with an index.html, run on the shared pages."""

    folder: Path
    headless: bool = True

    async def call(self, step: str, **request: Any) -> Any:
        """Runs one of the page's steps. The page keeps nothing, so a step can be redone."""
        job = Job(step, request)
        _current_host().submit(self, job)
        return await asyncio.wrap_future(job.answer)


async def with_player(headless: bool, work: Callable[[Player], Awaitable[T]]) -> T:
    """Does the work on the browser thread. If the caller is cancelled, it still runs to its end."""
    answer: Future[T] = Future()
    _current_host().play(headless, work, answer)
    return await asyncio.wrap_future(answer)


class Host:
    def __init__(self) -> None:
        self._most_pages = _setting("SIGHTGYM_PAGES", MOST_PAGES) or min(_cores(), 4)
        self._most_live_pages = _setting("SIGHTGYM_LIVE_PAGES", MOST_LIVE_PAGES)
        self._browsers = {headless: Chromium(headless) for headless in (True, False)}
        self._pools: dict[App, PagePool] = {}
        self._players: dict[bool, Player] = {}
        self._playing: set[asyncio.Task[None]] = set()
        self._loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="sightgym", daemon=True)
        self._thread.start()

    def submit(self, app: App, job: Job) -> None:
        self._loop.call_soon_threadsafe(self._submit, app, job)

    def _submit(self, app: App, job: Job) -> None:
        if app not in self._pools:
            pages = self._most_pages if app.headless else 1
            self._pools[app] = PagePool(self._browsers[app.headless], app.folder, pages)
        self._pools[app].submit(job)

    def play(
        self, headless: bool, work: Callable[[Player], Awaitable[T]], answer: Future[T]
    ) -> None:
        async def run() -> None:
            outcome: Any = InfrastructureError("The browser was shut down.")
            try:
                outcome = await work(self._player(headless))
            except Exception as error:
                outcome = error
            finally:
                finish(answer, outcome)

        def begin() -> None:
            task = asyncio.create_task(run())
            self._playing.add(task)
            task.add_done_callback(self._playing.discard)

        self._loop.call_soon_threadsafe(begin)

    def _player(self, headless: bool) -> Player:
        if headless not in self._players:
            renderers = Renderers(self._browsers[headless], self._most_pages)
            most = self._most_live_pages or (None if headless else WATCHED_LIVE_PAGES)
            lanes = LANES_PER_RENDERER * self._most_pages
            self._players[headless] = Player(Shelf(renderers, most), lanes)
        return self._players[headless]

    def close(self) -> None:
        async def close_all() -> None:
            for pool in self._pools.values():
                pool.close()
            if leftovers := asyncio.all_tasks() - {asyncio.current_task()}:
                for task in leftovers:
                    task.cancel()
                await asyncio.wait(leftovers, timeout=1)
            for browser in self._browsers.values():
                await browser.close()

        self._loop.set_exception_handler(lambda *_: None)  # calls cut short here concern nobody
        asyncio.run_coroutine_threadsafe(close_all(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def disown(self) -> None:
        """Leaves the parent's browsers alone, in a forked child."""
        # Finalizers, even at exit, would act on the kernel objects that the parent still uses.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))
        for browser in self._browsers.values():
            if browser.process:
                browser.process.disown()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _setting(name: str, most: int) -> int | None:
    chosen = os.environ.get(name)
    if chosen and not (chosen.isdecimal() and 1 <= int(chosen) <= most):
        raise UsageError(f"{name} is {chosen!r}; it takes 1 to {most}.")
    return int(chosen) if chosen else None


_host: Host | None = None
_host_lock = threading.Lock()


def _current_host() -> Host:
    global _host
    with _host_lock:
        if _host is None:
            _host = Host()
        return _host


@atexit.register
def close_browser() -> None:
    """Ends this process's Chromium, as exit does. A later step starts a new one."""
    global _host
    with _host_lock:
        host, _host = _host, None
    if host:
        host.close()


def _forget_parents_browser() -> None:
    global _host, _host_lock
    if _host:
        _host.disown()
    _host, _host_lock = None, threading.Lock()


os.register_at_fork(after_in_child=_forget_parents_browser)
