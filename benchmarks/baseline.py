"""Plain Playwright: a context per episode in a shared browser, real input, `page.screenshot()`."""

from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

from sightgym.browser.locate import find_chromium
from sightgym.game2048.game import PAGE, SIDE

STOCK_EXCALIDRAW = Path(__file__).with_name("stock.html").as_uri()
KEYS = {
    "rectangle": "r",
    "ellipse": "o",
    "diamond": "d",
    "arrow": "a",
    "line": "l",
    "freedraw": "p",
}
CLEAR_OF_PANELS = (300, 140, 1900, 990)


def random_drag(rng, size=(1920, 1080), area=CLEAR_OF_PANELS):
    """A tool, a start and an end. Stock Excalidraw ignores a drag that starts under a panel."""
    left, top, right, bottom = area
    while True:
        start = rng.randint(left, right), rng.randint(top, bottom)
        end = rng.randrange(size[0]), rng.randrange(size[1])
        if min(abs(start[0] - end[0]), abs(start[1] - end[1])) >= 10:
            return rng.choice(list(KEYS)), start, end


@asynccontextmanager
async def plain_browser():
    async with async_playwright() as playwright:
        chromium = playwright.chromium
        browser = await chromium.launch(
            executable_path=find_chromium(),
            args=["--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        yield browser
        await browser.close()


@asynccontextmanager
async def plain_page(browser, url, width, height):
    context = await browser.new_context(viewport={"width": width, "height": height}, offline=True)
    page = await context.new_page()
    await page.goto(url)
    yield page
    await context.close()


@asynccontextmanager
async def stock_excalidraw(browser):
    async with plain_page(browser, STOCK_EXCALIDRAW, 1920, 1080) as page:
        await page.wait_for_function("window.ready")
        yield page


def plain_2048(browser):
    return plain_page(browser, (PAGE / "index.html").as_uri(), SIDE, SIDE)


async def drag(page, tool, start, end):
    await page.keyboard.press(KEYS[tool])
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(*end)
    await page.mouse.up()
