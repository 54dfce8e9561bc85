"""One way of playing the same MiniWoB++ episode: a start and four clicks, with five pictures.

A player warms up, says so, waits for a line, plays for some seconds and prints its episodes per
second. Each imports its own libraries, since BrowserGym runs in a virtual environment of its own.
"""

import asyncio
import itertools
import json
import logging
import os
import sys
import time
from contextlib import asynccontextmanager

PAGE, SIZE = "click-checkboxes", {"width": 160, "height": 210}
CLICKS = [(16, 61), (16, 80), (16, 61), (16, 80)]  # the first two boxes, which every task has
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND"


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
        return pictures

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
            return pictures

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
        return [each["screenshot"].tobytes() for each in seen]

    with selenium_environment(PAGE) as environment:
        yield play


@asynccontextmanager
async def browsergym(html, chromium):
    from concurrent.futures import ThreadPoolExecutor

    import browsergym.miniwob  # noqa: F401 (registers the environments)
    import gymnasium
    from browsergym.core.action.highlevel import HighLevelActionSet
    from playwright.sync_api import BrowserType

    logging.disable(logging.WARNING)  # at each reset, of the viewport and delays that we set
    # Its chat window launches a second browser, and takes no launch options.
    launch = BrowserType.launch
    BrowserType.launch = lambda self, **options: launch(
        self, **options | {"executable_path": chromium, "args": [OFFLINE]}
    )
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
        return [each["screenshot"].tobytes() for each in seen]

    with ThreadPoolExecutor(1) as thread:  # Playwright's sync API refuses a running loop
        yield lambda seed: asyncio.wrap_future(thread.submit(play, seed))
        thread.submit(environment.close)


async def main(name, concurrency, seconds, settings):
    seeds = itertools.count(os.getpid() % 100 * 100_000)

    async def keep_playing(until):
        count = 0
        while time.perf_counter() < until:
            await play(next(seeds))
            count += 1
        return count

    async with globals()[name](**settings) as play:
        for _ in range(2):
            for pictures in await asyncio.gather(*map(play, itertools.islice(seeds, concurrency))):
                assert all(a != b for a, b in itertools.pairwise(pictures)), "a click did nothing"
        print("ready", flush=True)
        sys.stdin.readline()
        start = time.perf_counter()
        counts = await asyncio.gather(*(keep_playing(start + seconds) for _ in range(concurrency)))
        print(json.dumps([sum(counts), time.perf_counter() - start]), flush=True)
        sys.stdin.readline()


if __name__ == "__main__":
    asyncio.run(main(*json.loads(sys.argv[1])))
