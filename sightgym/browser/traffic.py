"""Serves a live page's files, and knows whether any are still on their way."""

import asyncio
from collections.abc import Callable

from sightgym.browser.line import Line
from sightgym.browser.protocol import Message
from sightgym.browser.script import Page
from sightgym.browser.tab import Response, Tab, name_in, read_under, type_of

HEADERS = {
    "Content-Security-Policy": "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'",
    "Referrer-Policy": "no-referrer",
}
KEPT, NOT_KEPT = "max-age=31536000, immutable", "no-store"
# The page itself waits for `fetch` and XMLHttpRequest. It cannot see these.
AWAITED = {"Font", "Image", "Script", "Stylesheet"}


class Traffic:
    def __init__(self, tab: Tab, origin: str, greeting: Callable[[], str], settle: str) -> None:
        """`greeting` gives the header from which a new document learns its time and seed."""
        self.page = Page()
        self.count = 0
        """Rises whenever a load begins."""
        self.documents = 0
        self.missing: str | None = None
        """A page that the main frame asked for in vain."""
        self.line = Line(tab.session, settle, self._review)
        self._tab, self._origin, self._greeting = tab, origin, greeting
        self._frames: set[str] = set()
        self._files: set[str] = set()
        self._held = False
        self._over: asyncio.Future[Message] | None = None
        tab.session.handlers |= {
            "Fetch.requestPaused": self._pause,
            "Network.requestWillBeSent": self._request,
            "Network.loadingFinished": lambda event: self._end(event["requestId"]),
            "Network.loadingFailed": lambda event: self._end(event["requestId"]),
            "Page.frameStartedLoading": lambda event: self.begin(event["frameId"]),
            "Page.frameStoppedLoading": lambda event: self._end(event["frameId"]),
            "Page.frameDetached": lambda event: self._end(event["frameId"]),
            "Page.frameNavigated": self._arrive,
        }
        tab.session.send("Network.enable", maxTotalBufferSize=1, maxResourceBufferSize=1)

    def begin(self, frame: str) -> None:
        self.count += 1
        self._frames.add(frame)
        self._review()

    def hold_line(self, held: bool) -> None:
        """While it is held, only a frame that is loading gets any scripts from it."""
        self._held = held
        self._review()

    async def wait(self) -> None:
        while self._is_loading():
            self._over = self._tab.session.expect()
            await self._over

    def _is_loading(self) -> bool:
        return bool(self._frames or self._files or (self.line.busy and not self._held))

    def _review(self) -> None:
        if not self._files and (self._frames or not self._held):
            self.line.move()
        if not self._is_loading() and self._over and not self._over.done():
            self._over.set_result({})

    def _request(self, event: Message) -> None:
        # A worker's script has no loader, and its end is reported elsewhere.
        if event.get("type") in AWAITED and event["loaderId"]:
            self.count += 1
            if not self.line.join(event):
                self._files.add(event["requestId"])
                self.line.disturb()
            self._review()

    def _end(self, id: str) -> None:
        self._frames.discard(id)
        self._files.discard(id)
        self.line.leave(id)
        self._review()

    def _arrive(self, event: Message) -> None:
        if event["frame"]["id"] == self._tab.target:
            self.documents += 1
            # The last document's loads will never end.
            self._frames &= {self._tab.target}
            self._files.clear()
            self.line.clear()
            self._review()

    def _pause(self, paused: Message) -> None:
        id = paused.get("networkId")
        if paused["resourceType"] != "Script" or not id or id in self._files or id in self.line:
            self._route(paused)
        else:  # the page has yet to tell of it, and will have by the time that it answers
            answered = self._tab.session.send("Runtime.evaluate", expression="0")
            answered.add_done_callback(lambda _: self._route(paused))

    def _route(self, paused: Message) -> None:
        id = paused.get("networkId", "")

        def let_in() -> None:
            self._files.add(id)
            self._tab.answer(paused, self._respond(paused, keep=False))  # a kept one would not wait

        if id in self.line:
            self.line.hand_over(id, let_in)
            self._review()
        else:
            self._tab.answer(paused, self._respond(paused, keep=True))

    def _respond(self, paused: Message, keep: bool) -> Response | None:
        address, is_document = paused["request"]["url"], paused["resourceType"] == "Document"
        name = name_in(self._origin, address)
        body = None if name is None else self._read(name)
        if body is None and is_document and paused["frameId"] == self._tab.target:
            self.missing = name or address
            return None
        if name is None:
            return None
        kind, keep = type_of(name), keep and not is_document and name not in self.page.files
        headers = HEADERS | {
            "Content-Type": f"{kind}; charset=utf-8" if name in self.page.files else kind,
            "Cache-Control": KEPT if keep else NOT_KEPT,
        }
        if is_document:
            headers["Server-Timing"] = self._greeting()
        return Response(404 if body is None else 200, body or b"", headers)

    def _read(self, name: str) -> bytes | None:
        if name in self.page.files:
            return self.page.files[name].encode()
        return read_under(self.page.folder, name) if self.page.folder else None
