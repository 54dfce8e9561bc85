"""Random sequences of 20 actions give the same scene as plain Playwright on a fresh page, and the
same pictures live as when replayed in another browser.

Usage: python -m benchmarks.editor_fidelity [COUNT [FIRST]]
"""

import asyncio
import json
import os
import sys
from random import Random

import pytest

import sightgym
from benchmarks.editor_stock import perform, served, stock_browser, stock_page
from sightgym.browser.driver import START_IN_PLACE
from sightgym.browser.locate import find_chromium
from sightgym.browser.process import FLAGS, SETTINGS
from sightgym.computer import Click, Drag, Press, Scroll, Type
from sightgym.editor.elements import read_scene, reported
from sightgym.editor.environment import FOLDER

ACTIONS, PICTURE_EVERY, BATCH = 20, 10, 10
# With other fonts text has other widths, and without its scrollbar the panel's buttons shift.
SAME_LAYOUT = {
    "flags": [flag for flag in FLAGS if "font" in flag],
    "env": os.environ | SETTINGS,
    "ignore_default_args": ["--hide-scrollbars"],
}
# Excalidraw seeds its wobble with the time at which it loads, and the wobble shifts what is pasted.
START = """async ([data, elapsed]) => {
  const [{ start }, { now }] = [await import("/task.js"), Date];
  Date.now = () => Date.UTC(2025, 0, 15, 10) + elapsed;
  const started = start(data);
  Date.now = now;
  return JSON.stringify(await started);
}"""
REST = """async (milliseconds) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
}"""
SHORTCUTS = "delete escape enter ctrl+a ctrl+d ctrl+g ctrl+x ctrl+y shift+right ctrl+]".split()


def random_actions(rng, shapes):
    def anywhere():
        return rng.randrange(240, 1100), rng.randrange(100, 610)

    def on_a_shape():
        x, y = rng.choice(shapes).box.centre
        return (round(x), round(y)) if 0 < x < 1120 and 0 < y < 672 else anywhere()

    def drag(start, *keys):
        x2, y2 = anywhere()
        return Drag(x1=start[0], y1=start[1], x2=x2, y2=y2, keys=list(keys))

    def click(point, **how):
        return Click(x=point[0], y=point[1], **how)

    panel = rng.choice((44, 65, 84, 91, 124)), rng.choice((124, 189, 257, 328, 399))
    return rng.choice(
        [
            [click(on_a_shape()), click(panel)],
            [click(on_a_shape(), keys=["shift"])],
            [
                click(on_a_shape(), count=2),
                Type(text=rng.choice(["Note", "a b"])),
                click((930, 38)),
            ],
            [drag(on_a_shape())],
            [drag(on_a_shape(), "alt")],
            [drag(anywhere())],
            [Press(keys=rng.choice("rodal")), drag(rng.choice((anywhere, on_a_shape))())],
            [click(on_a_shape()), Press(keys="ctrl+c"), click(anywhere()), Press(keys="ctrl+v")],
            [Press(keys="ctrl+z")],
            [Press(keys=rng.choice(SHORTCUTS))],
            [Press(keys=rng.choice(SHORTCUTS))],
            [Scroll(x=700, y=400, dy=rng.choice((-60, 40)))],
        ]
    )


def sequence(task, number):
    rng, actions = Random(number), []
    while len(actions) < ACTIONS:
        actions += random_actions(rng, task.shapes)
    return actions[:ACTIONS]


def plain_values(started, report):
    """The scene as one list, with each id replaced by the order in which it first comes up."""
    values, numbers = [], {"": 0}
    for shape in read_scene(reported(started, report)).values():
        for name, value in shape:
            if name in ("id", "start", "end", "frame", "groups"):
                ids = value if name == "groups" else [value]
                values += [numbers.setdefault(id, len(numbers)) for id in ids]
            else:
                values += (
                    [each for point in value for each in point] if name == "points" else [value]
                )
    return values


async def ours(environment, number):
    episode, pictures = await environment.start(number), []
    for at, action in enumerate(sequence(episode.task, number), 1):
        await episode.play([action])
        if at % PICTURE_EVERY == 0:
            pictures.append(await episode.picture())
    await episode.act("done")
    return plain_values(episode.state.started, episode.state.report), pictures


async def theirs(browser, url, environment, number):
    task, allowed = environment.tasks[number], ["clipboard-read", "clipboard-write"]
    async with stock_page(browser, url, permissions=allowed) as page:
        await page.evaluate("navigator.clipboard.writeText('')")
        started = await page.evaluate(START, [environment.page(task).data, START_IN_PLACE])
        for action in sequence(task, number):
            await page.evaluate(REST, 150)
            await perform(page, action.NAME, action.model_dump(), lambda: page.evaluate(REST, 0))
        await page.evaluate(REST, 500)
        report = await page.evaluate(
            "async () => JSON.stringify((await import('/task.js')).report())"
        )
    return plain_values(json.loads(started), json.loads(report))


async def main(count=200, first=0):
    environment = sightgym.make("excaligym-editor", max_turns=ACTIONS + 1)
    played = same_scenes = same_pictures = 0
    with served(FOLDER) as url:
        async with stock_browser(find_chromium(), **SAME_LAYOUT) as browser:
            for start in range(first, first + count, BATCH):
                numbers = range(start, min(start + BATCH, first + count))
                live = {number: await ours(environment, number) for number in numbers}
                sightgym.close_browser()
                for number in reversed(numbers):  # so that each follows another episode than before
                    replayed, stock = await asyncio.gather(
                        ours(environment, number), theirs(browser, url, environment, number)
                    )
                    agree = (
                        stock == pytest.approx(live[number][0], abs=0.01),
                        replayed == live[number],
                    )
                    played, same_scenes = played + 1, same_scenes + agree[0]
                    same_pictures += agree[1]
                    if not all(agree):
                        print(f"sequence {number}: same scene {agree[0]}, same replay {agree[1]}")
                print(
                    f"of {played}: {same_scenes} same scenes, {same_pictures} same replays",
                    flush=True,
                )
    return not played == same_scenes == same_pictures


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:]))))
