"""A tab, and the files that are all it can request."""

import asyncio
import base64
import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from sightgym.browser.chromium import Renderer
from sightgym.browser.protocol import Message, Session
from sightgym.errors import InfrastructureError

WINDOW_FRAME = (16, 200)  # room for its borders and bars
# Chromium draws every frame into the window, but a picture comes from the page itself. A full
# browser has bars even when it is headless, and would leave the page no room to be shown at all.
UNSEEN_WINDOW = (1, 1)
TYPES = mimetypes.MimeTypes()  # Python's own table, not the machine's


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes
    headers: Mapping[str, str]


class Tab:
    def __init__(self, renderer: Renderer, target: str, session: Session) -> None:
        self.renderer = renderer
        self.target = target
        """Also the id of its main frame."""
        self.session = session

    @classmethod
    async def open(cls, renderer: Renderer, size: tuple[int, int], zoom: int = 1) -> Self:
        """`size` is in the page's own pixels, each of which is `zoom` pixels of a picture."""
        width, height = size
        across, down = width * zoom, height * zoom
        framed = across + WINDOW_FRAME[0], down + WINDOW_FRAME[1]
        window = UNSEEN_WINDOW if renderer.process.is_shell else framed
        created = await renderer.browser.send(
            "Target.createTarget",
            url="about:blank",
            browserContextId=renderer.id,
            newWindow=True,
            width=window[0],
            height=window[1],
        )
        target = created["targetId"]
        session = await renderer.process.connection.attach(target)
        await asyncio.gather(
            session.send("Inspector.enable"),
            session.send("Page.enable"),
            session.send("Fetch.enable"),
            session.send(
                "Emulation.setDeviceMetricsOverride",
                width=width,
                height=height,
                screenWidth=width,
                screenHeight=height,
                deviceScaleFactor=zoom,
                # Or each picture would scale the page up and back, and a click could come between.
                scale=zoom,
                dontSetVisibleSize=True,
                mobile=False,
            ),
            session.send("Emulation.setVisibleSize", width=across, height=down),
        )
        return cls(renderer, target, session)

    def answer(self, paused: Message, response: Response | None) -> None:
        """Every request is paused until it is answered. It fails without a response."""
        id = paused["requestId"]
        if response:
            self.session.send(
                "Fetch.fulfillRequest",
                requestId=id,
                responseCode=response.status,
                responseHeaders=[{"name": k, "value": v} for k, v in response.headers.items()],
                body=base64.b64encode(response.body).decode(),
            )
        else:
            self.session.send("Fetch.failRequest", requestId=id, errorReason="Aborted")

    async def evaluate(self, expression: str) -> Any:
        reply = self.session.send("Runtime.evaluate", expression=expression, awaitPromise=True)
        return result_of(await reply)


def result_of(reply: Message) -> Any:
    if thrown := reply.get("exceptionDetails"):
        raise InfrastructureError(thrown["exception"].get("description", thrown["text"]))
    return reply["result"]


def name_in(origin: str, address: str) -> str | None:
    """The file that an address names, or None if it belongs to another origin."""
    if not address.startswith(f"{origin}/"):
        return None
    name = unquote(urlsplit(address).path)
    return (name + "index.html" if name.endswith("/") else name)[1:]


def read_under(folder: Path, name: str) -> bytes | None:
    """A file's bytes, unless it is missing or a link leads out of the folder."""
    try:
        path = (folder / name).resolve()
        return path.read_bytes() if path.is_relative_to(folder.resolve()) else None
    except (OSError, ValueError):
        return None


def type_of(name: str) -> str:
    return TYPES.guess_type(name, strict=False)[0] or "application/octet-stream"
