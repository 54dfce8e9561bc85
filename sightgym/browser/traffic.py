"""Serves a live page's files, and knows whether any are still on their way."""

import asyncio
from collections.abc import Callable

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
    def __init__(self, tab: Tab, origin: str, greeting: Callable[[], str]) -> None:
        """`greeting` gives the header from which a new document learns its time and seed."""
        self.page = Page()
        self.count = 0
        """Rises whenever a load begins."""
        self.documents = 0
        self.missing: str | None = None
        """A page that the main frame asked for in vain."""
        self._tab, self._origin, self._greeting = tab, origin, greeting
        self._loading: set[str] = set()
        self._over: asyncio.Future[Message] | None = None
        tab.serve(self._respond)
        tab.session.handlers |= {
            "Network.requestWillBeSent": self._request,
            "Network.loadingFinished": lambda event: self._end(event["requestId"]),
            "Network.loadingFailed": lambda event: self._end(event["requestId"]),
            "Page.frameStartedLoading": lambda event: self.begin(event["frameId"]),
            "Page.frameStoppedLoading": lambda event: self._end(event["frameId"]),
            "Page.frameDetached": lambda event: self._end(event["frameId"]),
            "Page.frameNavigated": self._arrive,
        }
        tab.session.send("Network.enable", maxTotalBufferSize=1, maxResourceBufferSize=1)

    def begin(self, id: str) -> None:
        self.count += 1
        self._loading.add(id)

    async def wait(self) -> None:
        while self._loading:
            self._over = self._tab.session.expect()
            await self._over

    def _request(self, event: Message) -> None:
        # A worker's script has no loader, and its end is reported elsewhere.
        if event.get("type") in AWAITED and event["loaderId"]:
            self.begin(event["requestId"])

    def _end(self, id: str) -> None:
        self._loading.discard(id)
        if not self._loading and self._over and not self._over.done():
            self._over.set_result({})

    def _arrive(self, event: Message) -> None:
        if event["frame"]["id"] == self._tab.target:
            self.documents += 1
            self._loading &= {self._tab.target}  # the last document's loads will never end

    def _respond(self, paused: Message) -> Response | None:
        address, is_document = paused["request"]["url"], paused["resourceType"] == "Document"
        name = name_in(self._origin, address)
        body = None if name is None else self._read(name)
        if body is None and is_document and paused["frameId"] == self._tab.target:
            self.missing = name or address
            return None
        if name is None:
            return None
        kind = type_of(name)
        headers = HEADERS | {
            "Content-Type": f"{kind}; charset=utf-8" if name in self.page.files else kind,
            "Cache-Control": NOT_KEPT if is_document or name in self.page.files else KEPT,
        }
        if is_document:
            headers["Server-Timing"] = self._greeting()
        return Response(404 if body is None else 200, body or b"", headers)

    def _read(self, name: str) -> bytes | None:
        if name in self.page.files:
            return self.page.files[name].encode()
        return read_under(self.page.folder, name) if self.page.folder else None
