"""A page that remembers: it takes real input, on a clock that moves only when told."""

import asyncio
import base64
import time
from collections.abc import Coroutine
from typing import Any, Self, TypeVar

from sightgym.browser import pool
from sightgym.browser.chromium import OPEN_SECONDS, Renderer
from sightgym.browser.driver import Driver
from sightgym.browser.script import Burst, Events, Gesture, Hold, Opening, ScriptError, Sight
from sightgym.browser.tab import Tab, result_of
from sightgym.errors import Refusal

LONGEST_START = 60_000  # virtual milliseconds
PATIENCE = 10  # a page that is alone has this many times as long, since the machine may be busy
HUNG = "The page stopped responding, so that was undone."
# Wherever it runs, an app is to expect the shortcuts of one kind of computer.
AGENT = (
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36"
)

T = TypeVar("T")


class LivePage:
    def __init__(self, tab: Tab, opening: Opening, alone: bool) -> None:
        self.tab = tab
        self._opening = opening
        self._alone = alone
        self._send = tab.session.send
        self._driver = Driver(tab)
        self._opened = time.time()
        self._loaded: str | None = None
        self._curtained = False

    @classmethod
    async def open(cls, renderer: Renderer, opening: Opening, alone: bool) -> Self:
        """`alone` says that it has the renderer to itself."""
        async with asyncio.timeout(OPEN_SECONDS):
            tab = await Tab.open(renderer, opening.size, opening.zoom)
            page, send = cls(tab, opening, alone), tab.session.send
            tab.session.handlers["Page.javascriptDialogOpening"] = lambda _: send(
                "Page.handleJavaScriptDialog", accept=True
            )
            await asyncio.gather(
                send("Emulation.setFocusEmulationEnabled", enabled=True),
                send("Emulation.setUserAgentOverride", userAgent=AGENT, platform="Linux x86_64"),
                send("Animation.enable"),
                send("Animation.setPlaybackRate", playbackRate=0),
            )
            if alone:
                await send("Performance.enable")
        return page

    def can_start(self, opening: Opening) -> bool:
        unfit = self._driver.spoiled or self._alone or self.tab.session.lost
        return opening.site == self._opening.site and not unfit

    def is_ready_for(self, opening: Opening) -> bool:
        """Whether it can start this without loading anything."""
        return opening.page.in_place and self._loaded == opening.document

    async def start(self, opening: Opening) -> Sight:
        page, driver, self._opening = opening.page, self._driver, opening
        async with asyncio.timeout(OPEN_SECONDS + self._alone * PATIENCE * pool.STEP_SECONDS):
            if not self.is_ready_for(opening):
                # A page that is started in place serves many tasks, so its loading depends on none.
                await driver.load(page, "" if page.in_place else opening.seed, opening.pause)
                self._loaded = opening.document
            self._close_curtain()
            await driver.begin(page, opening.seed)
            deadline = driver.now + LONGEST_START
            while driver.now < deadline:
                if sight := await driver.let_pass(opening.pause, last=True):
                    return sight
        raise ScriptError(f"start() in {page.module} had not ended after a minute of virtual time.")

    async def perform(self, gesture: Gesture) -> Sight:
        bursts, hold = gesture.bursts, gesture.hold
        self._close_curtain()
        if hold is not None and await self._in_time(self._is_a_click(hold)):
            bursts = (hold.instead,)
        for number, burst in enumerate(bursts, 1):
            sight = await self._in_time(self._burst(burst, last=number == len(bursts)))
        assert sight
        return Sight(sight.report, sight.notes)

    async def picture(self) -> bytes:
        async with asyncio.timeout(pool.STEP_SECONDS):
            if self._curtained:
                self._curtained = False
                result_of(await self._driver.curtain(""))
            shot = await self._send("Page.captureScreenshot", optimizeForSpeed=True)
        return base64.b64decode(shot["data"])

    def close(self) -> None:
        if self._driver.spoiled:
            self._send("Storage.clearDataForOrigin", origin=self._driver.origin, storageTypes="all")
        self.tab.renderer.browser.send("Target.closeTarget", targetId=self.tab.target)

    def _close_curtain(self) -> None:
        selector = self._opening.page.drawn_on_demand
        if selector and self._opening.headless:
            self._curtained = True
            self._driver.curtain(selector)

    async def _is_a_click(self, hold: Hold) -> bool:
        if not await self._driver.may_repeat(*hold.spot):
            return False
        await self._dispatch(hold.click)
        return await self._driver.has_stepped()

    async def _burst(self, burst: Burst, last: bool) -> Sight | None:
        await self._dispatch(burst.events)
        return await self._driver.let_pass(burst.pause, last)

    async def _dispatch(self, events: Events) -> None:
        self._driver.expect_input()
        # The browser times type-ahead by its events, and so must see the virtual clock.
        when = self._opened + self._driver.now / 1000
        for sent in [self._send(name, **values, timestamp=when) for name, values in events]:
            await sent

    async def _in_time(self, work: Coroutine[Any, Any, T]) -> T:
        if self._alone:
            return await self._unless_looping(work)
        async with asyncio.timeout(pool.STEP_SECONDS):
            return await work

    async def _unless_looping(self, work: Coroutine[Any, Any, T]) -> T:
        """Goes by the CPU time that the page burns, so that a slow machine is not its fault."""
        task = asyncio.create_task(work)
        try:
            async with asyncio.timeout(PATIENCE * pool.STEP_SECONDS):
                limit = await self._cpu_seconds() + pool.STEP_SECONDS
                while await self._cpu_seconds() < limit:
                    if (await asyncio.wait([task], timeout=0.2))[0]:
                        return task.result()
                task.cancel()
                await self._send("Runtime.terminateExecution")
                if await self._driver.is_reporting():
                    raise ScriptError(f"report() in {self._opening.page.module} did not end.")
        finally:
            task.cancel()
        raise Refusal(HUNG)

    async def _cpu_seconds(self) -> float:
        """Chromium answers this even in the midst of a script."""
        answer = await asyncio.wait_for(self._send("Performance.getMetrics"), pool.STEP_SECONDS)
        return float(next(m["value"] for m in answer["metrics"] if m["name"] == "ThreadTime"))
