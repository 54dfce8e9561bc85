"""Holds the fast path to real mouse and keyboard input on stock Excalidraw."""

import asyncio
import sys
from random import Random

from benchmarks.baseline import drag, plain_browser, random_drag, stock_excalidraw
from sightgym.geometry.controller import BrowserController

BINDINGS = ("startBinding", "endBinding")


def geometry(element):
    return [element.get(key) for key in ("type", "x", "y", "width", "height")] + [
        list(point) for point in element.get("points", ())
    ]


async def compare(sequences):
    """Returns how many elements agreed, how many stock arrows bound, and the disagreements."""
    agreed, bound, disagreements = 0, 0, []
    async with plain_browser() as browser:
        for seed in range(sequences):
            rng, ours = Random(seed), BrowserController()
            async with stock_excalidraw(browser) as page:
                for _ in range(rng.randint(1, 6)):
                    tool, start, end = random_drag(rng)
                    await drag(page, tool, start, end)
                    await ours.select_tool(tool)
                    await ours.drag(*start, *end)
                stock = await page.evaluate("excalidrawAPI.getSceneElements()")
            for theirs, mine in zip(stock, await ours.get_scene_elements(), strict=True):
                bound += any(theirs.get(key) for key in BINDINGS)
                if geometry(theirs) == geometry(mine):
                    agreed += 1
                else:
                    disagreements.append((seed, geometry(theirs), geometry(mine)))
    return agreed, bound, disagreements


if __name__ == "__main__":
    agreed, bound, disagreements = asyncio.run(compare(200))
    print(f"200 sequences: {agreed} elements agree, {len(disagreements)} do not.")
    print(f"{bound} of the stock arrows bound to a shape.", *disagreements, sep="\n")
    sys.exit(bool(disagreements))
