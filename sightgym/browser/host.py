"""The thread that owns the browser, so that callers' loops and threads can come and go."""

import asyncio
import atexit
import os
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sightgym.browser.loop import BrowserLoop
from sightgym.browser.pool import Job, PagePool
from sightgym.errors import UsageError

if TYPE_CHECKING:
    from sightgym.browser.chromium import Chromium

MOST_PAGES = 64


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


class Host:
    def __init__(self) -> None:
        self._most_pages = _most_pages()
        self._browsers: dict[bool, Chromium] = {}
        self._pools: dict[App, PagePool] = {}
        self._loop = BrowserLoop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="sightgym", daemon=True)
        self._thread.start()

    def submit(self, app: App, job: Job) -> None:
        self._loop.call_soon_threadsafe(self._submit, app, job)

    def _submit(self, app: App, job: Job) -> None:
        try:
            if app not in self._pools:
                from sightgym.browser.chromium import Chromium  # Playwright is slow to import

                browser = self._browsers.setdefault(app.headless, Chromium(app.headless))
                pages = self._most_pages if app.headless else 1
                self._pools[app] = PagePool(browser, app.folder, pages)
            self._pools[app].submit(job)
        except Exception as error:
            job.finish(error)

    def close(self) -> None:
        async def close_all() -> None:
            for pool in self._pools.values():
                pool.close()
            for browser in self._browsers.values():
                await browser.close()
            leftovers = asyncio.all_tasks() - {asyncio.current_task()}
            for task in leftovers:
                task.cancel()
            if leftovers:
                await asyncio.wait(leftovers, timeout=1)

        self._loop.set_exception_handler(lambda *_: None)  # calls cut short here concern nobody
        asyncio.run_coroutine_threadsafe(close_all(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def disown(self) -> None:
        self._loop.disown(self)


def _most_pages() -> int:
    chosen = os.environ.get("SIGHTGYM_PAGES")
    if not chosen:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, 4)
    if not chosen.isdecimal() or not 1 <= int(chosen) <= MOST_PAGES:
        raise UsageError(f"SIGHTGYM_PAGES is {chosen!r}; it takes 1 to {MOST_PAGES}.")
    return int(chosen)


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
