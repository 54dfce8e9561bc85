"""Times a fresh process. Imports are inside the functions, since they are what is timed."""

import asyncio
import json
import sys
import time


def load():
    """Importing a loader and building its dataset, once verifiers and datasets are in."""
    started = time.perf_counter()
    import datasets
    import verifiers

    _ = verifiers.MultiTurnEnv, datasets.Dataset.from_dict({"warm": [1]})
    theirs = time.perf_counter()
    import excaligym_geometry

    imported = time.perf_counter()
    excaligym_geometry.load_environment().get_eval_dataset()
    loaded = time.perf_counter()
    excaligym_geometry.load_environment(tasks="generated", num_examples=100_000).get_eval_dataset()
    return {
        "verifiers": theirs - started,
        "import": imported - theirs,
        "load": loaded - imported,
        "load_100000": time.perf_counter() - loaded,
    }


async def ours():
    """To the first picture with a stroke in it. A blank one needs no browser."""
    started = time.perf_counter()
    import sightgym

    episode = await sightgym.make("excaligym-geometry").start(0)
    await episode.act("select_tool", name="rectangle")
    await episode.act("draw_shape", x1=400, y1=300, x2=800, y2=600)
    await episode.picture()
    return time.perf_counter() - started


async def plain():
    started = time.perf_counter()
    import playwright.async_api  # noqa: F401

    imported = time.perf_counter()
    from benchmarks import baseline

    started += time.perf_counter() - imported  # that import includes ours, so it is off the clock
    async with baseline.plain_browser() as browser, baseline.stock_excalidraw(browser) as page:
        await baseline.drag(page, "rectangle", (400, 300), (800, 600))
        await page.screenshot()
        return time.perf_counter() - started


if __name__ == "__main__":
    (name,) = json.loads(sys.argv[1])
    print(json.dumps(load() if name == "load" else asyncio.run(globals()[name]())))
