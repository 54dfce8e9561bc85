"""One warm page of one of our stateless apps."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from sightgym.browser.chromium import OPEN_SECONDS, Chromium
from sightgym.browser.protocol import Message
from sightgym.browser.tab import Response, Tab, name_in, read_under, result_of, type_of

BUSY_SECONDS_PER_COLLECTION = 2
ORIGIN = "https://sightgym.invalid"
OWN = "'self' 'unsafe-inline'"
POLICY = {"Content-Security-Policy": f"default-src 'none'; script-src {OWN}; style-src {OWN}"}

# An app's page sets `window.sightgym` to its steps: functions from JSON to JSON.
STEPS = """new Promise((resolve) => {
  if (document.readyState === "complete") resolve();
  addEventListener("load", resolve);
}).then(() => window.sightgym)"""
RUN_STEPS = """function (batch) {
  return JSON.stringify(JSON.parse(batch).map(([step, request]) => this[step](request)));
}"""
BASE64 = """window.base64 = (bytes) =>
  bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));"""


class AppPage:
    def __init__(self, tab: Tab, steps_id: str) -> None:
        self._session = tab.session
        self._steps_id = steps_id
        self.busy_seconds = self._collected_at = 0.0

    async def run(self, batch: list[tuple[str, Any]]) -> list[Any]:
        """Runs steps in one round trip. Requests travel as data, never as script."""
        # Left to itself, a busy page lets hundreds of megabytes of dead canvases pile up.
        if self.busy_seconds - self._collected_at > BUSY_SECONDS_PER_COLLECTION:
            await self._session.send("HeapProfiler.collectGarbage")
            self._collected_at = self.busy_seconds
        started = time.monotonic()
        reply = await self._session.send(
            "Runtime.callFunctionOn",
            objectId=self._steps_id,
            functionDeclaration=RUN_STEPS,
            arguments=[{"value": json.dumps(batch)}],
        )
        self.busy_seconds += time.monotonic() - started
        answers: list[Any] = json.loads(result_of(reply)["value"])
        return answers


@asynccontextmanager
async def app_page(chromium: Chromium, folder: Path) -> AsyncIterator[AppPage]:
    """The folder's index.html, in a renderer of its own."""

    def respond(paused: Message) -> Response | None:
        name = name_in(ORIGIN, paused["request"]["url"])
        if name is None or (body := read_under(folder, name)) is None:
            return None
        return Response(200, body, {"Content-Type": type_of(name), **POLICY})

    renderer = await chromium.new_renderer()
    try:
        async with asyncio.timeout(OPEN_SECONDS):
            tab = await Tab.open(renderer, (1920, 1080))
            tab.session.handlers["Fetch.requestPaused"] = lambda paused: tab.answer(
                paused, respond(paused)
            )
            tab.session.send("Page.addScriptToEvaluateOnNewDocument", source=BASE64)
            await tab.session.send("Page.navigate", url=f"{ORIGIN}/index.html")
            page = AppPage(tab, (await tab.evaluate(STEPS))["objectId"])
        yield page
    except Exception:
        await chromium.discard(renderer)
        raise
    await chromium.discard(renderer)
