"""Ways of playing the same MiniWoB++ episode: a start and four clicks, with five pictures."""

import asyncio
from contextlib import asynccontextmanager
from itertools import pairwise

from benchmarks.racer import prepare_browsergym, run

PAGE, SIZE = "click-checkboxes", {"width": 160, "height": 210}
CLICKS = [(16, 61), (16, 80), (16, 61), (16, 80)]  # the first two boxes, which every task has
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND"


def check(pictures):
    assert all(a != b for a, b in pairwise(pictures)), "a click did nothing"


@asynccontextmanager
async def sightgym(html, chromium, zoom=1):
    import sightgym

    environment = sightgym.make("browser-miniwob", families=PAGE, zoom=zoom, num_examples=10**7)

    async def play(seed):
        episode = await environment.start(seed)
        pictures = [await episode.picture()]
        for x, y in CLICKS:
            await episode.act("click", x=x * zoom, y=y * zoom)
            pictures.append(await episode.picture())
        check(pictures)

    yield play


@asynccontextmanager
async def playwright(html, chromium):
    from benchmarks.baseline import plain_browser, plain_page

    async def play(seed):
        async with plain_page(browser, f"{html}/{PAGE}.html", **SIZE) as page:
            await page.evaluate(
                "(seed) => { Math.seedrandom(seed); core.startEpisodeReal() }", seed
            )
            pictures = [await page.screenshot()]
            for x, y in CLICKS:
                await page.mouse.click(x, y)
                await page.evaluate("[WOB_DONE_GLOBAL, WOB_RAW_REWARD_GLOBAL]")
                pictures.append(await page.screenshot())
            check(pictures)

    async with plain_browser() as browser:
        yield play


@asynccontextmanager
async def selenium(html, chromium):
    from benchmarks.miniwob_selenium import selenium_environment

    async def play(seed):
        seen = [environment.reset(seed=seed)[0]]
        for point in CLICKS:
            seen.append(
                environment.step(environment.create_action("CLICK_COORDS", coords=point))[0]
            )
        check(each["screenshot"].tobytes() for each in seen)

    with selenium_environment(PAGE) as environment:
        yield play


@asynccontextmanager
async def browsergym(html, chromium):
    from concurrent.futures import ThreadPoolExecutor

    import browsergym.miniwob  # noqa: F401 (registers the environments)
    import gymnasium
    from browsergym.core.action.highlevel import HighLevelActionSet

    prepare_browsergym(chromium, [OFFLINE])
    environment = gymnasium.make(
        f"browsergym/miniwob.{PAGE}",
        task_kwargs={"base_url": f"{html}/"},
        viewport=SIZE,
        slow_mo=0,
        pre_observation_delay=0,
        action_mapping=HighLevelActionSet(subsets=["coord"]).to_python_code,
    )

    def play(seed):
        seen = [environment.reset(seed=seed)[0]]
        environment.unwrapped.page._bgym_scale_factor = 1  # or it enlarges its pictures by half
        seen += [environment.step(f"mouse_click{point}")[0] for point in CLICKS]
        check(each["screenshot"].tobytes() for each in seen)

    with ThreadPoolExecutor(1) as thread:  # Playwright's sync API refuses a running loop
        yield lambda seed: asyncio.wrap_future(thread.submit(play, seed))
        thread.submit(environment.close)


if __name__ == "__main__":
    run(sightgym, playwright, selenium, browsergym)
