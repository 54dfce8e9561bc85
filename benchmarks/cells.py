"""The measurements that run in a process of their own. Each prints one JSON object."""

import asyncio
import json
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import sightgym
from benchmarks import baseline
from benchmarks.processes import chromium_processes, cpu_seconds, pss
from benchmarks.workloads import WORKLOADS, draw_calls

INTERLEAVED = 64
rng = Random(0)


async def timed(times, work):
    started = time.perf_counter()
    result = await work
    times.append(time.perf_counter() - started)
    return result


async def step(episode, calls):
    """As in an evaluation, no picture answers the last reply."""
    await episode.play(calls)
    return episode.done or await episode.picture()


async def in_parallel(concurrency, count, episode):
    """Runs `count` episodes after a warm-up, and returns when they started and ended."""
    await asyncio.gather(*(episode(count + index, []) for index in range(min(concurrency, 8))))
    indices, times = iter(range(count)), []

    async def worker():
        for index in indices:
            await episode(index, times)

    start = time.time()
    await asyncio.gather(*(worker() for _ in range(concurrency)))
    return {
        "start": start,
        "end": time.time(),
        "steps": len(times),
        "times": times,
    }


async def direct(name, concurrency, count):
    workload = WORKLOADS[name]
    environment = sightgym.make(workload.id, **workload.arguments, num_examples=count + 8)

    async def episode(index, times):
        played = await environment.start(index % len(environment.tasks))
        await played.picture()
        while not played.done:
            await timed(times, step(played, workload.reply(rng, len(played.replies))))
            await asyncio.sleep(0)  # stands for the wait for a model, so that all are live at once
        played.score()

    return await in_parallel(concurrency, count, episode)


async def plain_geometry(concurrency, count, lean):
    """`lean` hides Excalidraw's interface and empties a used page, as we do."""

    async def draw(page):
        await baseline.drag(page, *baseline.random_drag(rng))
        await page.screenshot()

    async with baseline.plain_browser() as browser, AsyncExitStack() as kept:
        idle = [
            await kept.enter_async_context(baseline.stock_excalidraw(browser))
            for _ in range(concurrency * lean)
        ]
        for page in idle:
            await page.add_style_tag(content=".layer-ui__wrapper { display: none }")

        @asynccontextmanager
        async def emptied(_):
            page = idle.pop()
            await page.evaluate("excalidrawAPI.resetScene()")
            yield page
            idle.append(page)

        async def episode(index, times):
            async with (emptied if lean else baseline.stock_excalidraw)(browser) as page:
                await page.screenshot()
                for _ in range(3):
                    await timed(times, draw(page))
                scene = await timed(times, page.evaluate("excalidrawAPI.getSceneElements()"))
                assert len(scene) == 3

        return await in_parallel(concurrency, count, episode)


async def long_game():
    """CPU per step of the whole conversation, around turns 20 and 170."""
    environment = sightgym.make("browser-2048", max_turns=175, num_examples=INTERLEAVED)
    tasks = [task.model_copy(update={"target": 2048}) for task in environment.tasks]
    games = [sightgym.Conversation(await environment.start(task), json.dumps) for task in tasks]
    await asyncio.gather(*(game.open() for game in games))

    spent = {20: [0, 0], 170: [0, 0]}
    for turn in range(175):
        live = [game for game in games if not game.episode.done]
        replies = [
            {"role": "assistant", "content": f"<tool>{game.episode.solution()[0].name}()</tool>"}
            for game in live
        ]
        before = cpu_seconds()
        await asyncio.gather(*(game.answer(reply) for game, reply in zip(live, replies)))
        for around, total in spent.items():
            if around - 5 <= turn < around + 5:
                total[:] = total[0] + cpu_seconds() - before, total[1] + len(live)
    return {str(around): seconds / steps for around, (seconds, steps) in spent.items()}


async def live_episodes():
    environment, episodes, memory = sightgym.make("excaligym-geometry"), [], {}
    for count in (512, 1024):
        episodes += [await environment.start(index % 35) for index in range(512)]
        for _ in range(3):
            await asyncio.gather(
                *(step(each, draw_calls(*baseline.random_drag(rng))) for each in episodes[-512:])
            )
        memory[str(count)] = pss(chromium_processes())
    return memory


if __name__ == "__main__":
    name, *arguments = json.loads(sys.argv[1])
    print(json.dumps(asyncio.run(globals()[name](*arguments))))
