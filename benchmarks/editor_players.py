"""One way of playing the same editor episode: a start and six actions, with seven pictures.

A player warms up, says so, waits for a line, plays, and prints its episodes and seconds. Each
imports its own libraries, since BrowserGym runs in a virtual environment of its own.
"""

import asyncio
import itertools
import json
import sys
import time
from contextlib import asynccontextmanager

from benchmarks.editor_stock import OFFLINE, SIZE, perform, stock_browser, stock_page

TASKS = {"families": "recolour", "difficulty": "easy"}
# Two shapes are drawn below the scene, and one is coloured.
ACTIONS = [
    ("press", {"keys": "r"}),
    ("drag", {"x1": 300, "y1": 610, "x2": 420, "y2": 660}),
    ("click", {"x": 91, "y": 189}),
    ("press", {"keys": "o"}),
    ("drag", {"x1": 500, "y1": 610, "x2": 620, "y2": 660}),
    ("click", {"x": 930, "y": 38}),
]
COUNT = "api.getSceneElements().length"


@asynccontextmanager
async def sightgym(url, chromium):
    import sightgym

    environment = sightgym.make("excaligym-editor", **TASKS, num_examples=10**7)

    async def play(number, turn=lambda: asyncio.sleep(0)):
        episode = await environment.start(number)
        await episode.picture()
        for tool, arguments in ACTIONS:
            await turn()
            await episode.act(tool, **arguments)
            await episode.picture()
        await episode.act("done")
        return len(episode.state.report["order"]) - len(episode.state.started)

    yield play


@asynccontextmanager
async def playwright(url, chromium):
    async def play(number):
        async with stock_page(browser, f"{url}/{number}") as page:
            await page.wait_for_function("window.ready")
            before = await page.evaluate(COUNT)
            await page.screenshot()
            for tool, arguments in ACTIONS:
                await perform(page, tool, arguments)
                await page.screenshot()
            return await page.evaluate(COUNT) - before

    async with stock_browser(chromium) as browser:
        yield play


@asynccontextmanager
async def browsergym(url, chromium):
    from concurrent.futures import ThreadPoolExecutor

    import browsergym.core  # noqa: F401 (registers the environment)
    import gymnasium
    from browsergym.core.action.highlevel import HighLevelActionSet
    from playwright.sync_api import BrowserType

    # Its chat window launches a second browser, and takes no launch options.
    launch, flags = BrowserType.launch, [OFFLINE, "--window-size=1120,672"]
    BrowserType.launch = lambda self, **options: launch(
        self, **options | {"executable_path": chromium, "args": flags}
    )
    names = {"press": "keyboard_press", "drag": "mouse_drag_and_drop", "click": "mouse_click"}

    def play(number):
        environment = gymnasium.make(
            "browsergym/openended",
            task_kwargs={"start_url": f"{url}/{number}"},
            viewport=SIZE,
            slow_mo=0,
            pre_observation_delay=0,
            action_mapping=HighLevelActionSet(subsets=["coord"]).to_python_code,
        )
        environment.reset()
        page = environment.unwrapped.page
        page.wait_for_function("window.ready")
        before = page.evaluate(COUNT)
        for tool, arguments in ACTIONS:
            environment.step(f"{names[tool]}({', '.join(map(repr, arguments.values()))})")
        drawn = page.evaluate(COUNT) - before
        environment.close()
        return drawn

    with ThreadPoolExecutor(1) as thread:  # Playwright's sync API refuses a running loop
        yield lambda number: asyncio.wrap_future(thread.submit(play, number))


async def main(name, at_once, seconds, url, chromium):
    """With no `seconds`, `at_once` episodes take each turn together, as in training."""
    numbers, everyone = itertools.count(), asyncio.Barrier(at_once)

    async def played(*turn):
        assert await play(next(numbers), *turn) == 2, "the actions did not draw two shapes"
        return 1

    async def keep_playing(until):
        count = 0
        while time.perf_counter() < until:
            count += await played()
        return count if seconds else await played(everyone.wait)

    async with globals()[name](url, chromium) as play:
        for _ in range(2 if name == "sightgym" else 1):  # only its pages outlive an episode
            await asyncio.gather(*(played() for _ in range(min(at_once, 4))))
        print("ready", flush=True)
        sys.stdin.readline()
        start = time.perf_counter()
        counts = await asyncio.gather(*(keep_playing(start + seconds) for _ in range(at_once)))
        print(json.dumps([sum(counts), time.perf_counter() - start]), flush=True)
        sys.stdin.readline()


if __name__ == "__main__":
    asyncio.run(main(*json.loads(sys.argv[1])))
