"""Chromium's DevTools protocol, spoken straight over its pipe."""

import asyncio
import itertools
import json
from collections.abc import Callable
from typing import Any, cast
from weakref import WeakSet

from sightgym.errors import InfrastructureError

Message = dict[str, Any]


class Lost(InfrastructureError):
    """The page or the whole browser has gone."""


class Rejected(InfrastructureError):
    """Chromium would not carry out a command."""


class Session:
    """The commands and events of one page, or of the browser itself."""

    def __init__(self, connection: "Connection", id: str) -> None:
        self.id = id
        self.handlers: dict[str, Callable[[Message], object]] = {}
        self.lost: str | None = None
        self._connection = connection
        self._unanswered: dict[int, asyncio.Future[Message]] = {}
        self._expected: WeakSet[asyncio.Future[Message]] = WeakSet()

    def send(self, method: str, /, **parameters: Any) -> asyncio.Future[Message]:
        """Sends at once, so that several commands can be under way before any is awaited."""
        answer = self.expect()
        if not self.lost:
            self._unanswered[self._connection.write(self.id, method, parameters)] = answer
        return answer

    def expect(self) -> asyncio.Future[Message]:
        """A future that fails if the session is lost first."""
        future: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        if self.lost:
            _fail(future, Lost(self.lost))
        else:
            self._expected.add(future)
        return future

    def receive(self, message: Message) -> None:
        if "id" not in message:
            if message["method"] == "Inspector.targetCrashed":
                self.lose("Target crashed")  # or its commands would never be answered
            elif handler := self.handlers.get(message["method"]):
                handler(message["params"])
        elif (answer := self._unanswered.pop(message["id"], None)) and not answer.done():
            if "error" in message:
                _fail(answer, Rejected(message["error"]["message"]))
            else:
                answer.set_result(message["result"])

    def lose(self, words: str) -> None:
        self.lost = self.lost or words
        self.handlers = {}
        self._unanswered.clear()
        for future in list(self._expected):
            _fail(future, Lost(words))


class Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self.browser = Session(self, "")
        self.browser.handlers["Target.detachedFromTarget"] = self._detach
        self._sessions = {"": self.browser}
        self._numbers = itertools.count(1)
        self._pieces: list[bytes] = []
        self._transport: asyncio.Transport | None = None

    async def attach(self, target: str) -> Session:
        attached = await self.browser.send("Target.attachToTarget", targetId=target, flatten=True)
        session = self._sessions[attached["sessionId"]] = Session(self, attached["sessionId"])
        return session

    def write(self, session: str, method: str, parameters: Message) -> int:
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": parameters}
        if session:
            message["sessionId"] = session
        assert self._transport
        self._transport.write(json.dumps(message).encode() + b"\0")
        return number

    def close(self) -> None:
        """Chromium ends when its pipe closes."""
        if self._transport:
            self._transport.abort()
        self.connection_lost(None)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        *endings, rest = data.split(b"\0")
        for ending in endings:
            text, self._pieces = b"".join((*self._pieces, ending)), []
            message = json.loads(text)
            if session := self._sessions.get(message.get("sessionId", "")):
                session.receive(message)
        self._pieces.append(rest)

    def connection_lost(self, exc: Exception | None) -> None:
        while self._sessions:
            self._sessions.popitem()[1].lose("The browser has closed")

    def _detach(self, event: Message) -> None:
        if session := self._sessions.pop(event["sessionId"], None):
            session.lose("Target closed")


def _fail(answer: asyncio.Future[Message], error: Exception) -> None:
    if not answer.done():
        answer.set_exception(error)
        answer.exception()  # nobody need await a command, so asyncio is not to complain
