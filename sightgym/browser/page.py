"""One warm page of one of our apps."""

import asyncio
import json
import mimetypes
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from playwright.async_api import BrowserContext, CDPSession, Error, Route

from sightgym.errors import InfrastructureError

BUSY_SECONDS_PER_COLLECTION = 2
ORIGIN = "https://sightgym.invalid/"
OWN = "'self' 'unsafe-inline'"
POLICY = {"Content-Security-Policy": f"default-src 'none'; script-src {OWN}; style-src {OWN}"}

# An app's page sets `window.sightgym` to its steps: functions from JSON to JSON.
RUN_STEPS = """function (batch) {
  return JSON.stringify(JSON.parse(batch).map(([step, request]) => this[step](request)));
}"""
BASE64 = """window.base64 = (bytes) =>
  bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));"""


class AppPage:
    def __init__(self, session: CDPSession, steps_id: str, lost: asyncio.Future[str]) -> None:
        self._session = session
        self._steps_id = steps_id
        self._lost = lost
        self.busy_seconds = self._collected_at = 0.0

    @classmethod
    async def load(cls, context: BrowserContext, folder: Path) -> Self:
        """Opens the folder's index.html. The folder's files are all that the page can request."""
        files = {ORIGIN + path.name: path for path in folder.iterdir()}

        async def serve(route: Route) -> None:
            with suppress(Error):  # the page has gone meanwhile
                if path := files.get(route.request.url):
                    # Not `path=`: Playwright would read it on a thread, which it cannot at exit.
                    kind = mimetypes.guess_type(path)[0]
                    await route.fulfill(body=path.read_bytes(), content_type=kind, headers=POLICY)
                else:
                    await route.abort()

        await context.route("**/*", serve)
        await context.add_init_script(BASE64)
        page = await context.new_page()
        lost: asyncio.Future[str] = asyncio.get_running_loop().create_future()

        def lose(words: str) -> None:
            if not lost.done():
                lost.set_result(words)

        page.on("crash", lambda _: lose("Target crashed"))
        page.on("close", lambda _: lose("Target closed"))
        await page.goto(ORIGIN + "index.html")
        session = await context.new_cdp_session(page)
        ready = {"expression": "window.sightgym", "awaitPromise": True}
        return cls(
            session, (await _send(session, "Runtime.evaluate", ready, lost))["objectId"], lost
        )

    async def run(self, batch: list[tuple[str, Any]]) -> list[Any]:
        """Runs steps in one round trip. Requests travel as data, never as script."""
        call = {
            "objectId": self._steps_id,
            "functionDeclaration": RUN_STEPS,
            "arguments": [{"value": json.dumps(batch)}],
        }
        # Left to itself, a busy page lets hundreds of megabytes of dead canvases pile up.
        if self.busy_seconds - self._collected_at > BUSY_SECONDS_PER_COLLECTION:
            await _send(self._session, "HeapProfiler.collectGarbage", {}, self._lost)
            self._collected_at = self.busy_seconds
        started = time.monotonic()
        result = await _send(self._session, "Runtime.callFunctionOn", call, self._lost)
        self.busy_seconds += time.monotonic() - started
        answers: list[Any] = json.loads(result["value"])
        return answers


async def _send(
    session: CDPSession, method: str, parameters: dict[str, Any], lost: asyncio.Future[str]
) -> Any:
    # A command to a dead renderer is never answered, so watch for its death too.
    sending = asyncio.ensure_future(session.send(method, parameters))
    sending.add_done_callback(lambda task: task.cancelled() or task.exception())
    await asyncio.wait((sending, lost), return_when=asyncio.FIRST_COMPLETED)
    if not sending.done():
        raise InfrastructureError(lost.result())
    reply = sending.result()
    if thrown := reply.get("exceptionDetails"):
        raise InfrastructureError(thrown["exception"].get("description", thrown["text"]))
    return reply.get("result")
