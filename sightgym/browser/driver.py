"""Python's end of the injected script: it loads documents, and moves their clock."""

import itertools
import json
from collections.abc import Awaitable
from functools import cache
from pathlib import Path
from typing import Any

from sightgym.browser.protocol import Message, Rejected
from sightgym.browser.script import Page, ScriptError, Sight, digest
from sightgym.browser.tab import Tab, result_of
from sightgym.browser.traffic import Traffic
from sightgym.errors import Refusal

INJECTED = (
    "world chance date timers work workers guard clipboard popups stillness holding curtain driver"
).split()
WORLD = 'window[Symbol.for("sightgym")]'
START_IN_PLACE = 120_000  # the time at which each episode of a reused page starts
MOST_NOTES = 5
NO_PAGE = "That leads to no page of this app, so it was undone."

_origins = itertools.count(1)


@cache
def _injected() -> str:
    folder = Path(__file__).with_name("injected")
    sources = {name: (folder / f"{name}.js").read_text("utf-8") for name in INJECTED}
    for_workers = json.dumps(sources["chance"] + sources["date"])
    return f"(() => {{ const FOR_WORKERS = {for_workers};\n{''.join(sources.values())} }})()"


class Driver:
    def __init__(self, tab: Tab) -> None:
        # An origin of its own keeps its storage, cookies and channels from every other page.
        self.origin = f"https://page{next(_origins)}.invalid"
        self.now = 0
        """Virtual milliseconds."""
        self.spoiled = False
        """Whether the tab holds something that only closing it will remove."""
        self._tab, self._send = tab, tab.session.send
        self._traffic = Traffic(tab, self.origin, self._greeting, f"{WORLD}.settle()")
        self._seed = ""
        self._documents_met = self._documents_asked_for = 0
        self._clipboard: dict[str, str] = {}
        self._notes: list[str] = []
        tab.session.handlers["Page.fileChooserOpened"] = self._note_chooser
        self._send("Page.setInterceptFileChooserDialog", enabled=True)
        self._send("Page.addScriptToEvaluateOnNewDocument", source=_injected())

    async def load(self, page: Page, seed: str, pause: int) -> None:
        traffic, address = self._traffic, f"{self.origin}/{page.path}"
        if traffic.documents:
            await self._leave()
        self.now, self._seed, self._clipboard, traffic.page = 0, seed, {}, page
        self._documents_asked_for = traffic.documents + 1
        traffic.begin(self._tab.target)
        self._send("Runtime.evaluate", expression=f"location.replace({json.dumps(address)})")
        await traffic.wait()
        if traffic.missing:
            raise ScriptError(f"There is no {traffic.missing} in {page.folder or 'the files'}.")
        await self.let_pass(pause, last=False)

    async def begin(self, page: Page, seed: str) -> None:
        """Calls the task's `start`, which runs on as time passes."""
        if page.in_place:
            await self._leave()
            self.now = START_IN_PLACE
        self._seed, self._notes = digest(seed), []
        await self._call("begin", data=page.data, seed=self._seed, now=self.now, anew=page.in_place)

    async def let_pass(self, milliseconds: int, last: bool) -> Sight | None:
        """The `last` stretch of an action is drawn, and has a sight unless `start` is under way."""
        end, careful, traffic = self.now + milliseconds, last, self._traffic
        while True:
            await traffic.wait()
            if traffic.missing:
                raise Refusal(NO_PAGE)
            count = traffic.count - traffic.line.busy  # what stands in line has yet to load
            try:
                if self._documents_met != traffic.documents:
                    traffic.hold_line(False)
                    await self._meet_document()
                asked = self._ask("advance", now=self.now, until=end, careful=careful, last=last)
                traffic.hold_line(False)
                answer = self._read(await asked)
            except Rejected:
                if traffic.count == count and self._documents_met == traffic.documents:
                    raise
                careful = True  # the document has given way to another
                continue
            # Loading takes no virtual time, so the clock goes on only once it is over.
            careful = traffic.count != count or "next" not in answer
            self.now = answer["now" if careful else "next"]
            if self.now >= end and not careful:
                return self._sight(answer["sight"]) if "sight" in answer else None

    def expect_input(self) -> None:
        """Whether Python hears at once of an `import()` that input sets off is chance.

        So such a script always waits for the timers that are due.
        """
        self._traffic.hold_line(True)

    def curtain(self, selector: str) -> Awaitable[Message]:
        """Leaves what the selector matches undrawn, until the next call."""
        return self._send("Runtime.evaluate", expression=f"{WORLD}.curtain({json.dumps(selector)})")

    async def may_repeat(self, x: float, y: float) -> bool:
        return bool((await self._call("mayRepeat", x=x, y=y))["result"])

    async def has_stepped(self) -> bool:
        """Whether anything has scrolled, or a field changed, since `may_repeat`."""
        return bool((await self._call("hasStepped"))["result"])

    async def is_reporting(self) -> bool:
        return bool((await self._tab.evaluate(f"{WORLD}.reporting")).get("value"))

    async def _leave(self) -> None:
        """An unheard Tab, and a click outside the page, make it forget how it was last used.

        Chromium remembers what is hovered, where Tab goes next, and whether focus shows a ring.
        """
        await self._call("leave")
        self._send("Input.dispatchKeyEvent", type="keyDown", key="Tab", windowsVirtualKeyCode=9)
        outside = {"x": -1, "y": -1, "button": "left", "clickCount": 1}
        self._send("Input.dispatchMouseEvent", type="mousePressed", **outside)
        await self._send("Input.dispatchMouseEvent", type="mouseReleased", **outside)

    async def _meet_document(self) -> None:
        documents, module = self._traffic.documents, self._traffic.page.module
        self.spoiled |= documents > self._documents_asked_for  # it has a history
        await self._call("arrive", module=f"/{module}", clipboard=self._clipboard)
        self._documents_met = documents

    def _sight(self, seen: Message) -> Sight:
        if "error" in seen:
            raise ScriptError(seen["error"])
        self._clipboard = seen["clipboard"]
        self.spoiled |= seen["spoiled"]
        notes, self._notes = tuple(dict.fromkeys(self._notes))[:MOST_NOTES], []
        return Sight(seen["report"], notes, seen.get("started"))

    def _greeting(self) -> str:
        return f"sightgym;dur={self.now};desc={digest(self._seed, self.now)}"

    def _note_chooser(self, _: Message) -> None:
        self._notes.append("There are no files to choose.")

    async def _call(self, command: str, **values: Any) -> Message:
        return self._read(await self._ask(command, **values))

    def _ask(self, command: str, **values: Any) -> Awaitable[Message]:
        request = json.dumps(json.dumps([command, values]))  # a string literal, which stays data
        expression = f"{WORLD}.call({request})"
        return self._send("Runtime.evaluate", expression=expression, awaitPromise=True)

    def _read(self, reply: Message) -> Message:
        answer: Message = json.loads(result_of(reply)["value"])
        if "error" in answer:
            raise ScriptError(answer["error"])
        self._notes += answer["notes"]
        return answer
