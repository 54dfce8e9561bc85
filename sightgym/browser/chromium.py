"""The life of a Chromium and of the Playwright driver that runs it."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import Browser, Playwright, async_playwright

from sightgym.browser.locate import find_chromium
from sightgym.browser.page import AppPage

OPEN_SECONDS = 30
CLOSE_SECONDS = 3
FLAGS = (
    # Software drawing gives the same pixels with and without a window.
    "--disable-gpu",
    "--disable-accelerated-2d-canvas",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)


class Chromium:
    """Starts on first use, and again after it has died."""

    def __init__(self, headless: bool) -> None:
        self.headless = headless
        self._starting = asyncio.Lock()
        self._driver: Playwright | None = None
        self._browser: Browser | None = None
        self._browser_pid: int | None = None

    @asynccontextmanager
    async def page(self, folder: Path) -> AsyncIterator[AppPage]:
        browser = await self._running()
        context = None
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                context = await browser.new_context(
                    viewport={"width": 1920, "height": 1080}, offline=True
                )
                page = await AppPage.load(context, folder)
            yield page
            await asyncio.wait_for(context.close(), CLOSE_SECONDS)
        except Exception:
            if context is None or not await _finishes(context.close()):
                # It cannot even open or close a page, so the trouble is the browser's.
                await self._retire(browser)
            raise

    async def _running(self) -> Browser:
        async with self._starting, asyncio.timeout(OPEN_SECONDS):
            if self._browser and self._browser.is_connected():
                return self._browser
            await self.close()
            self._driver = await async_playwright().start()
            browser = await self._driver.chromium.launch(
                executable_path=find_chromium(self._driver.chromium.executable_path, self.headless),
                headless=self.headless,
                args=FLAGS,
                handle_sigint=False,  # Ctrl-C is the Python program's to handle
            )
            session = await browser.new_browser_cdp_session()
            processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
            self._browser_pid = next(each["id"] for each in processes if each["type"] == "browser")
            self._browser = browser
            return browser

    async def _retire(self, browser: Browser) -> None:
        async with self._starting:
            if browser is self._browser:
                await self.close()

    async def close(self) -> None:
        browser, driver = self._browser, self._driver
        self._browser = self._driver = None
        if browser and self._browser_pid and not await _finishes(browser.close()):
            with suppress(ProcessLookupError):
                os.kill(self._browser_pid, signal.SIGKILL)
        if driver:
            await _finishes(driver.stop())


async def _finishes(closing: Awaitable[None]) -> bool:
    try:
        await asyncio.wait_for(closing, CLOSE_SECONDS)
    except Exception:
        return False
    return True
