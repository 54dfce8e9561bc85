"""One-action episodes of browser-widgets, beside Playwright on the same pages.

An episode: generate a task that has not been played, show it, take a picture, make the solver's
click or drag, and judge. Each round times every way, one after another.

python -m benchmarks.widget_speed [--count 104] [--rounds 3]
"""

import argparse
import asyncio
import json
import os
import sys
import time
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.processes import cpu_seconds
from sightgym.browser.locate import find_chromium
from sightgym.browser.process import SETTINGS
from sightgym.computer import Drag
from sightgym.core.options import LEVELS
from sightgym.widgets.environment import PAGE, Widgets
from sightgym.widgets.rubric import judge_page
from sightgym.widgets.solver import next_call

AT_ONCE = 16
TARGET = 5
OURS, PLAIN, REUSED = "sightgym", "Playwright, a context each", "Playwright, pages reused"
START = """async (data) => {
  window.task ??= await import(new URL("task.js", location));
  await task.start(data);
  return JSON.stringify(task.report());
}"""


async def open_page(browser, environment):
    width, height = environment.screen.size
    context = await browser.new_context(viewport={"width": width, "height": height})
    page = await context.new_page()
    await page.goto((PAGE / "index.html").as_uri())
    return page


async def play_on(page, environment, task):
    report = json.loads(await page.evaluate(START, environment.page(task).data))
    await page.screenshot()
    call = next_call(task, report)
    if isinstance(call, Drag):
        await page.mouse.move(call.x1, call.y1)
        await page.mouse.down()
        await page.mouse.move(call.x2, call.y2, steps=2)
        await page.mouse.up()
    else:
        await page.mouse.click(call.x, call.y)
    report = json.loads(await page.evaluate("JSON.stringify(task.report())"))
    return judge_page(task, report["changes"], None).success


async def timed(play, tasks):
    """Episodes a second, and CPU seconds an episode."""
    waiting, started, cpu = iter(tasks), time.perf_counter(), cpu_seconds()

    async def work(lane):
        for task in waiting:
            assert await play(task, lane), f"{task.id} was not solved"

    await asyncio.gather(*map(work, range(AT_ONCE)))
    return len(tasks) / (time.perf_counter() - started), (cpu_seconds() - cpu) / len(tasks)


async def measure(browser, count, rounds):
    arguments = {"max_turns": 1, "difficulty": list(LEVELS), "impossible": 0}
    environment = Widgets.load({**arguments, "num_examples": count * (rounds + 1)})
    pages = [await open_page(browser, environment) for _ in range(AT_ONCE)]

    async def ours(task, _):
        episode = await environment.start(task)
        await episode.picture()
        await episode.play(episode.solution())
        return episode.score().success

    async def plain(task, _):
        page = await open_page(browser, environment)
        success = await play_on(page, environment, task)
        await page.context.close()
        return success

    ways = {
        OURS: ours,
        PLAIN: plain,
        REUSED: lambda task, at: play_on(pages[at], environment, task),
    }
    for play in ways.values():
        await timed(play, environment.tasks[: count // 2])  # to warm it up
    sets = (environment.tasks[at * count : (at + 1) * count] for at in range(1, rounds + 1))
    return [{name: await timed(play, tasks) for name, play in ways.items()} for tasks in sets]


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=104, help="episodes of each way in a round")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(),
            args=["--allow-file-access-from-files"],
            env=os.environ | SETTINGS,  # the same fonts
        )
        results = await measure(browser, arguments.count, arguments.rounds)
    ratios = {name: [each[OURS][0] / each[name][0] for each in results] for name in results[0]}
    for name, its in ratios.items():
        rate, cpu = (median(each[name][at] for each in results) for at in (0, 1))
        print(
            f"{name}: {rate:.1f} episodes/s, {1000 * cpu:.0f} ms of CPU each; ours is "
            f"{median(its):.1f}x ({min(its):.1f} to {max(its):.1f})"
        )
    return median(ratios[PLAIN]) < TARGET


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
