"""Lets in the scripts that a page asks for as it runs, one at a time and in the order asked for.

Each runs as soon as it and its imports have arrived, so the order of arrival shows in the page.
The scripts that a document names run in a fixed order anyway, and do not stand in line.
"""

import asyncio
from collections.abc import Callable

from sightgym.browser.protocol import Message, Session

NO_IMPORTER = "about:client"

Waiting = dict[str, Callable[[], None] | None]
"""By request, the way to let it in, once Chromium has handed it over."""


class Line:
    def __init__(self, session: Session, settle: str, changed: Callable[[], None]) -> None:
        """`settle` is an expression whose promise is kept once the page has nothing left to do."""
        self._session, self._settle, self._changed = session, settle, changed
        self._waiting: Waiting = {}
        self._importers = {NO_IMPORTER}
        self._settling: asyncio.Future[Message] | None = None
        self._settled = True

    def __contains__(self, id: str) -> bool:
        return id in self._waiting

    @property
    def busy(self) -> bool:
        """Until the page has also done all that the last script set off."""
        return bool(self._waiting) or not self._settled

    def join(self, event: Message) -> bool:
        """Says whether the request, of which the page has just told, is one to stand in line."""
        request, initiator = event["request"], event["initiator"]
        # What is neither comes from document.write, and holds up the page until it has run.
        is_module, is_async = "Origin" in request["headers"], request["initialPriority"] == "Low"
        importer = initiator.get("url", NO_IMPORTER)
        joins = (
            event["type"] == "Script"
            and initiator["type"] == "script"
            and importer in self._importers
            and (is_module or is_async)
        )
        if joins:
            self._importers.add(request["url"])
            # A module's imports go first. Several modules that wait for one go on in any order.
            mine: Waiting = {event["requestId"]: None}
            self._waiting = (
                self._waiting | mine if importer == NO_IMPORTER else mine | self._waiting
            )
            self._settled = False
        return joins

    def hand_over(self, id: str, let_in: Callable[[], None]) -> None:
        self._waiting[id] = let_in

    def leave(self, id: str) -> None:
        self._waiting.pop(id, None)

    def clear(self) -> None:
        self._waiting, self._importers = {}, {NO_IMPORTER}

    def disturb(self) -> None:
        """Another file has begun to load, so the page has to settle again."""
        self._settling, self._settled = None, not self.busy

    def move(self) -> None:
        """Takes the next step, if it can. No other file may be on its way."""
        id = next(iter(self._waiting), "")
        if not self._settled and not self._settling:
            send = self._session.send
            self._settling = send("Runtime.evaluate", expression=self._settle, awaitPromise=True)
            self._settling.add_done_callback(self._note_settled)
        elif self._settled and (let_in := self._waiting.get(id)):
            del self._waiting[id]
            self._settled = False
            let_in()

    def _note_settled(self, settling: asyncio.Future[Message]) -> None:
        if settling is self._settling:
            self._settling, self._settled = None, True
            self._changed()
