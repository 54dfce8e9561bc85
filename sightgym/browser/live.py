"""A page that remembers: it takes real input, on a clock that moves only when told."""

import asyncio
import base64
import itertools
import json
import time
from functools import cache
from pathlib import Path
from typing import Any, Self

from sightgym.browser import pool
from sightgym.browser.chromium import OPEN_SECONDS, Renderer
from sightgym.browser.protocol import Message, Rejected
from sightgym.browser.script import Gesture, Opening, ScriptError, Sight, digest
from sightgym.browser.tab import Tab, result_of
from sightgym.browser.traffic import Traffic
from sightgym.errors import InfrastructureError, Refusal

INJECTED = ("world chance date timers work workers guard clipboard popups stillness driver").split()
WORLD = 'window[Symbol.for("sightgym")]'
LONGEST_START = 60_000  # virtual milliseconds
START_IN_PLACE = 120_000  # the time at which each episode of a reused page starts
MOST_NOTES = 5
NO_PAGE = "That leads to no page of this app, so it was undone."
# Wherever it runs, an app is to expect the shortcuts of one kind of computer.
AGENT = (
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36"
)

_origins = itertools.count(1)


@cache
def _injected() -> str:
    sources = {
        name: (Path(__file__).with_name("injected") / f"{name}.js").read_text("utf-8")
        for name in INJECTED
    }
    for_workers = json.dumps(sources["chance"] + sources["date"])
    return f"(() => {{ const FOR_WORKERS = {for_workers};\n{''.join(sources.values())} }})()"


class LivePage:
    def __init__(self, tab: Tab, opening: Opening, alone: bool) -> None:
        self.tab = tab
        self.opening = opening
        self.alone = alone
        """Whether it has its renderer to itself."""
        self.spoiled = False
        """Whether it holds something that only closing it will remove."""
        # An origin of its own keeps its storage, cookies and channels from every other page.
        self.origin = f"https://page{next(_origins)}.invalid"
        self._traffic = Traffic(tab, self.origin, self._greeting)
        self._seed = ""
        self._now = 0
        self._opened = time.time()
        self._loaded: str | None = None
        self._documents = 0
        self._clipboard: dict[str, str] = {}
        self._notes: list[str] = []

    @classmethod
    async def open(cls, renderer: Renderer, opening: Opening, alone: bool) -> Self:
        async with asyncio.timeout(OPEN_SECONDS):
            page = cls(await Tab.open(renderer, opening.size, opening.zoom), opening, alone)
            session = page.tab.session
            send = session.send
            session.handlers |= {
                "Page.fileChooserOpened": lambda _: page._notes.append(
                    "There are no files to choose."
                ),
                "Page.javascriptDialogOpening": lambda _: send(
                    "Page.handleJavaScriptDialog", accept=True
                ),
            }
            await asyncio.gather(
                send("Page.addScriptToEvaluateOnNewDocument", source=_injected()),
                send("Page.setInterceptFileChooserDialog", enabled=True),
                send("Emulation.setFocusEmulationEnabled", enabled=True),
                send("Emulation.setUserAgentOverride", userAgent=AGENT, platform="Linux x86_64"),
                send("Animation.enable"),
                send("Animation.setPlaybackRate", playbackRate=0),
            )
        return page

    def can_start(self, opening: Opening) -> bool:
        return opening.site == self.opening.site and not (
            self.spoiled or self.alone or self.tab.session.lost
        )

    def is_ready_for(self, opening: Opening) -> bool:
        """Whether it can start this without loading anything."""
        return opening.page.in_place and self._loaded == opening.document

    async def start(self, opening: Opening) -> Sight:
        page, self.opening, self._traffic.page = opening.page, opening, opening.page
        self._clipboard = {}
        async with asyncio.timeout(OPEN_SECONDS):
            if not self.is_ready_for(opening):
                await self._load()
            if page.in_place:
                await self._forget_input()
                self._now = START_IN_PLACE
            self._seed, self._notes = digest(opening.seed), []
            now = self._now if page.in_place else None
            await self._call("begin", data=page.data, seed=self._seed, now=now)
            deadline = self._now + LONGEST_START
            while self._now < deadline:
                if answer := await self._pass(opening.pause, last=True):
                    return self._sight(answer, answer.get("started"))
        raise ScriptError(f"start() in {page.module} had not ended after a minute of virtual time.")

    async def perform(self, gesture: Gesture) -> Sight:
        send = self.tab.session.send
        for number, burst in enumerate(gesture, 1):
            # The browser times type-ahead by its events, and so must see the virtual clock.
            when = self._opened + self._now / 1000
            async with asyncio.timeout(pool.STEP_SECONDS):
                sent = [send(name, **values, timestamp=when) for name, values in burst.events]
                for answer in sent:
                    await answer
                seen = await self._pass(burst.pause, last=number == len(gesture))
        assert seen
        return self._sight(seen)

    async def picture(self) -> bytes:
        async with asyncio.timeout(pool.STEP_SECONDS):
            shot = await self.tab.session.send("Page.captureScreenshot", optimizeForSpeed=True)
        return base64.b64decode(shot["data"])

    async def is_app_looping(self) -> bool:
        """After a timeout: whether the page answers once its running script is stopped."""
        try:
            async with asyncio.timeout(pool.STEP_SECONDS):
                await self.tab.session.send("Runtime.terminateExecution")
                reporting = await self.tab.evaluate(f"{WORLD}.reporting")
        except (TimeoutError, InfrastructureError):
            return False
        if reporting.get("value"):
            raise ScriptError(f"report() in {self.opening.page.module} did not end.")
        return True

    def close(self) -> None:
        if self.spoiled:
            self.tab.session.send(
                "Storage.clearDataForOrigin", origin=self.origin, storageTypes="all"
            )
        self.tab.renderer.browser.send("Target.closeTarget", targetId=self.tab.target)

    def _greeting(self) -> str:
        return f"sightgym;dur={self._now};desc={digest(self._seed, self._now)}"

    async def _load(self) -> None:
        opening, traffic = self.opening, self._traffic
        # A page that is started in place serves many tasks, so its loading depends on none.
        self._now, self._seed = 0, "" if opening.page.in_place else opening.seed
        address = f"{self.origin}/{opening.page.path}"
        if self._loaded:
            await self._forget_input()
        traffic.begin(self.tab.target)
        if self._loaded:
            self._send("leave", address=address)
        else:
            self.tab.session.send(
                "Runtime.evaluate", expression=f"location.replace({json.dumps(address)})"
            )
        self._loaded = opening.document
        await traffic.wait()
        if traffic.missing:
            raise ScriptError(f"There is no {traffic.missing} in {opening.page.folder}.")
        await self._pass(opening.pause, last=False)
        self.spoiled = False

    async def _forget_input(self) -> None:
        """An unheard click outside the page resets hover, and where Tab would go next."""
        await self._call("leave")
        for type in ("mousePressed", "mouseReleased"):
            clicked = self.tab.session.send(
                "Input.dispatchMouseEvent", type=type, x=-1, y=-1, button="left", clickCount=1
            )
        await clicked

    async def _pass(self, milliseconds: int, last: bool) -> Message | None:
        """Lets virtual time pass. The `last` stretch of an action is drawn, and gives a report."""
        end, careful, traffic = self._now + milliseconds, last, self._traffic
        while True:
            await traffic.wait()
            if traffic.missing:
                raise Refusal(NO_PAGE)
            count = traffic.count
            try:
                if self._documents != traffic.documents:
                    await self._arrive()
                answer = await self._call(
                    "advance", now=self._now, until=end, careful=careful, last=last
                )
            except Rejected:
                if traffic.count == count and self._documents == traffic.documents:
                    raise
                careful = True  # the document has given way to another
                continue
            # Loading takes no virtual time, so the clock goes on only once it is over.
            careful = traffic.count != count
            self._now = answer["now" if careful else "next"]
            if self._now >= end and not careful:
                sight: Message | None = answer.get("sight")
                return sight

    async def _arrive(self) -> None:
        documents, module = self._traffic.documents, self.opening.page.module
        self.spoiled = True  # if this is not the first document, it has a history
        await self._call("arrive", module=f"/{module}", clipboard=self._clipboard)
        self._documents = documents

    def _sight(self, answer: Message, started: Any = None) -> Sight:
        self._clipboard = answer["clipboard"]
        self.spoiled |= answer["spoiled"]
        notes, self._notes = tuple(dict.fromkeys(self._notes))[:MOST_NOTES], []
        return Sight(answer["report"], notes, started)

    def _send(self, command: str, **values: Any) -> asyncio.Future[Message]:
        request = json.dumps(json.dumps([command, values]))  # a string literal, which stays data
        return self.tab.session.send(
            "Runtime.evaluate", expression=f"{WORLD}.call({request})", awaitPromise=True
        )

    async def _call(self, command: str, **values: Any) -> Message:
        answer: Message = json.loads(result_of(await self._send(command, **values))["value"])
        if "error" in answer:
            raise ScriptError(answer["error"])
        self._notes += answer["notes"]
        return answer
