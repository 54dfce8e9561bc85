"""A Chromium that is there when it is needed, and the renderers within it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from sightgym.browser.process import CLOSE_SECONDS, Process
from sightgym.browser.protocol import Session
from sightgym.errors import InfrastructureError

OPEN_SECONDS = 30


@dataclass(eq=False)
class Renderer:
    """A browser context. Its pages share one process, and so hang or crash together."""

    process: Process
    id: str
    closed: bool = False

    @property
    def alive(self) -> bool:
        return not (self.closed or self.browser.lost)

    @property
    def browser(self) -> Session:
        return self.process.connection.browser


class Chromium:
    """Starts on first use, and again after it has died."""

    def __init__(self, headless: bool) -> None:
        self.headless = headless
        self.process: Process | None = None
        self._starting = asyncio.Lock()

    async def new_renderer(self) -> Renderer:
        process = await self._running()
        browser = process.connection.browser
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                id = (await browser.send("Target.createBrowserContext"))["browserContextId"]
                await browser.send(
                    "Browser.setDownloadBehavior", behavior="deny", browserContextId=id
                )
        except Exception:
            await self._retire(process)
            raise
        return Renderer(process, id)

    async def discard(self, renderer: Renderer) -> None:
        """Ends a renderer with all its pages, in whatever state it is."""
        if not renderer.alive:
            return
        renderer.closed = True
        closing = renderer.browser.send(
            "Target.disposeBrowserContext", browserContextId=renderer.id
        )
        try:
            with suppress(InfrastructureError):
                await asyncio.wait_for(closing, CLOSE_SECONDS)
        except TimeoutError:  # it cannot even close a page, so the trouble is the browser's
            await self._retire(renderer.process)

    async def close(self) -> None:
        if self.process:
            await self.process.close()
            self.process = None

    async def _running(self) -> Process:
        async with self._starting:
            if self.process is None or self.process.connection.browser.lost:
                await self.close()
                self.process = Process(self.headless)
                try:
                    await asyncio.wait_for(self.process.connect(), OPEN_SECONDS)
                except Exception:
                    await self.close()
                    raise
            return self.process

    async def _retire(self, process: Process) -> None:
        async with self._starting:
            if process is self.process:
                await self.close()
