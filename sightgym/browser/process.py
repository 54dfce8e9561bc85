"""One running Chromium: its start, its pipe and its end."""

import asyncio
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from sightgym.browser.locate import find_chromium
from sightgym.browser.protocol import Connection, Lost
from sightgym.errors import InfrastructureError

CLOSE_SECONDS = 3
FLAGS = (
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--window-position=0,0",
    "--disable-infobars",
    "--no-sandbox",  # it cannot start as root, or in most containers
    "--disable-dev-shm-usage",
    "--log-level=2",  # errors only, or its log would gather every page's console
    # No network, and none of a desktop browser's errands.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-sync",
    "--no-default-browser-check",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--block-new-web-contents",
    "--deny-permission-prompts",
    # The same pixels on every machine, with and without a window.
    "--disable-gpu",
    "--disable-accelerated-2d-canvas",
    "--disable-partial-raster",
    "--disable-checker-imaging",
    "--disable-lcd-text",
    "--disable-font-subpixel-positioning",  # or the height of a line depends on other tabs' zoom
    "--disable-smooth-scrolling",
    "--disable-threaded-animation",
    "--force-color-profile=srgb",
    "--force-device-scale-factor=1",
    "--lang=en-US",
    "--accept-lang=en-US",
    # A mouse is present, and animated images stand still.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,"
    "availablePointerTypes=4,imageAnimationPolicy=2,defaultTextEncodingName=UTF-8",
    # Every page runs as if it were the one in front.
    "--allow-pre-commit-input",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-back-forward-cache",
    "--disable-frame-rate-limit",  # an action waits for a frame, and so does a picture
    # Dead canvases are freed only with the heap, which otherwise grows up to fourfold first.
    "--js-flags=--heap-growing-percent=50",
    # The pages of a context share one renderer, which keeps its frames from load to load.
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--disable-features=PaintHolding,RenderDocument,ProactivelySwapBrowsingInstance,"
    "OriginAgentClusterDefaultEnable,SpareRendererForSitePerProcess,Translate,MediaRouter,"
    "CDPScreenshotNewSurface",
)
SETTINGS = {"TZ": "UTC", "FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}

# Chromium wants its pipe as descriptors 3 and 4. The shell outlives it, to remove its profile and
# end what is left of their process group. So that happens even when Python is killed.
KEEPER = """profile=$1; shift
"$@" 3<&0 4<&0 </dev/null || echo "It ended with status $?."
rm -rf "$profile"
kill -KILL 0"""


class Process:
    def __init__(self, headless: bool) -> None:
        self.headless = headless
        self.is_shell = False
        """Whether it is the headless shell rather than a full browser, once it is connected."""
        self.connection = Connection()
        self._program = find_chromium(headless)
        self._profile = tempfile.mkdtemp(prefix="sightgym-")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._pipe, far_end = socket.socketpair()
        flags = [*FLAGS, f"--user-data-dir={self._profile}", *(["--headless"] if headless else [])]
        with far_end:
            self._keeper = subprocess.Popen(
                ["/bin/sh", "-c", KEEPER, "sightgym", self._profile, self._program, *flags],
                stdin=far_end.fileno(),
                stdout=self._log,
                stderr=self._log,
                env=os.environ | SETTINGS,
                start_new_session=True,  # Ctrl-C is the Python program's to handle
            )

    async def connect(self) -> None:
        loop = asyncio.get_running_loop()
        await loop.create_unix_connection(lambda: self.connection, sock=self._pipe)
        try:
            version = await self.connection.browser.send("Browser.getVersion")
        except Lost:
            await self._ended()
            raise InfrastructureError(f"{self._program} did not start. {self._cause()}") from None
        self.is_shell = version["product"].startswith("HeadlessChrome")

    async def close(self) -> None:
        self.connection.close()
        self._pipe.close()  # in case it was never connected
        if not await self._ended():
            with suppress(ProcessLookupError):
                os.killpg(self._keeper.pid, signal.SIGKILL)
            await self._ended()
            shutil.rmtree(self._profile, ignore_errors=True)
        self._log.close()

    def disown(self) -> None:
        """In a forked child, whose copy of the pipe would keep the parent's browser alive."""
        if not self.connection.browser.lost:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._pipe.fileno(), inheritable=False)

    async def _ended(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                while self._keeper.poll() is None:
                    await asyncio.sleep(0.005)
        return self._keeper.returncode is not None

    def _cause(self) -> str:
        """Chromium's fatal line, or else its last few."""
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        chosen = [line for line in lines if ":FATAL:" in line][:1] or lines[-4:]
        cause = "\n".join(re.sub(r"^\[.*?\] ", "", line)[:300] for line in chosen)
        if "Socket path too long" in cause:
            cause += "\nSet TMPDIR to a shorter path."
        return cause
