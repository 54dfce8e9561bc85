"""Stock Excalidraw under plain Playwright: a local server, a context each, and the real clock."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.async_api import async_playwright

OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SIZE = {"width": 1120, "height": 672}
DRAG_SHARES = (0.25, 0.75, 1, 1)  # the moves of our own drag: each one shifts attached arrows
KEYS = {"ctrl": "Control", "left": "ArrowLeft", "right": "ArrowRight", "down": "ArrowDown"}
# The least that shows a scene, so that a peer pays for nothing that only we need.
SHOW = """
<div id="root"></div>
<script type="module">
  import { createElement, createRoot, freshExcalidraw } from "./excalidraw/index.js";
  const { Excalidraw, convertToExcalidrawElements } = freshExcalidraw();
  const { skeletons, theme } = DATA;
  createRoot(document.getElementById("root")).render(createElement(Excalidraw, {
    initialData: { elements: convertToExcalidrawElements(skeletons), appState: { theme } },
    excalidrawAPI: (api) => (window.api = api),
    onChange: () => (window.ready = true),
    handleKeyboardGlobally: true,
  }));
</script>"""


@contextmanager
def served(folder, scenes=()):
    """The editor's folder, and each scene as a page of its own at /0, /1 and so on."""
    empty = (folder / "index.html").read_text()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not self.path[1:].isdigit():
                return super().do_GET()
            show = SHOW.replace("DATA", json.dumps(scenes[int(self.path[1:]) % len(scenes)]))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(empty.replace("</body>", f"{show}</body>").encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@asynccontextmanager
async def stock_browser(chromium, flags=(), **settings):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=[OFFLINE, *flags], **settings
        )
        yield browser
        await browser.close()


@asynccontextmanager
async def stock_page(browser, url, **settings):
    async with await browser.new_context(viewport=SIZE, **settings) as context:
        page = await context.new_page()
        await page.goto(url)
        yield page


def key_name(keys):
    names = (KEYS.get(key, key if len(key) == 1 else key.title()) for key in keys.split("+"))
    return "+".join(names)


async def perform(page, tool, arguments, pause=lambda: asyncio.sleep(0)):
    """One of our standard actions. `pause` is awaited between the parts of a drag."""
    mouse, keyboard = page.mouse, page.keyboard
    if tool == "press":
        return await keyboard.press(key_name(arguments["keys"]))
    if tool == "type":
        return await keyboard.type(arguments["text"])
    held = [key_name(key) for key in arguments.get("keys", ())]
    for key in held:
        await keyboard.down(key)
    if tool == "drag":
        x1, y1, x2, y2 = (arguments[name] for name in ("x1", "y1", "x2", "y2"))
        await mouse.move(x1, y1)
        await mouse.down()
        for share in DRAG_SHARES:
            await pause()
            await mouse.move(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
        await pause()
        await mouse.up()
    elif tool == "click":
        how = {"button": arguments.get("button", "left"), "click_count": arguments.get("count", 1)}
        await mouse.click(arguments["x"], arguments["y"], **how)
    else:
        await mouse.move(arguments["x"], arguments["y"])
        await mouse.wheel(arguments.get("dx", 0), arguments.get("dy", 0))
    for key in held:
        await keyboard.up(key)
