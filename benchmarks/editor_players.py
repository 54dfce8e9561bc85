"""Ways of playing the same editor episode: a start and six actions, with seven pictures."""

import asyncio
from contextlib import asynccontextmanager

from benchmarks.editor_stock import OFFLINE, SIZE, perform, stock_browser, stock_page
from benchmarks.racer import prepare_browsergym, run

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


def check(drawn):
    assert drawn == 2, "the actions did not draw two shapes"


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
        check(len(episode.state.report["order"]) - len(episode.state.started))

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
            check(await page.evaluate(COUNT) - before)

    async with stock_browser(chromium) as browser:
        yield play


@asynccontextmanager
async def browsergym(url, chromium):
    from concurrent.futures import ThreadPoolExecutor

    import browsergym.core  # noqa: F401 (registers the environment)
    import gymnasium
    from browsergym.core.action.highlevel import HighLevelActionSet

    prepare_browsergym(chromium, [OFFLINE, "--window-size=1120,672"])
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
        check(page.evaluate(COUNT) - before)
        environment.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright's sync API refuses a running loop
        yield lambda number: asyncio.wrap_future(thread.submit(play, number))


if __name__ == "__main__":
    run(sightgym, playwright, browsergym)
