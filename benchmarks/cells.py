"""The measurements that run in a process of their own. Each prints one JSON object."""

import asyncio
import io
import json
import sys
import time
from random import Random
from statistics import fmean, median

from PIL import Image, ImageDraw

import sightgym
from benchmarks import baseline
from benchmarks.processes import chromium_processes, descendants, pss
from benchmarks.workloads import WORKLOADS, draw_calls, game_reply
from sightgym.core.actions import Call
from sightgym.game2048.model import DIRECTIONS

INTERLEAVED = 64
rng = Random(0)


async def timed(times, work):
    started = time.perf_counter()
    result = await work
    times.append(time.perf_counter() - started)
    return result


async def step(episode, calls):
    await episode.play(calls)
    return await episode.picture()


async def in_parallel(concurrency, count, episode):
    """Runs `count` episodes after a warm-up, and returns when they started and ended."""
    await asyncio.gather(*(episode(index, []) for index in range(min(concurrency, 8))))
    indices, times = iter(range(count)), []

    async def worker():
        for index in indices:
            await episode(index, times)

    start = time.time()
    await asyncio.gather(*(worker() for _ in range(concurrency)))
    return {
        "start": start,
        "end": time.time(),
        "rollouts": count,
        "steps": len(times),
        "times": times,
    }


async def direct(name, concurrency, count):
    workload = WORKLOADS[name]
    environment = sightgym.make(workload.id, **workload.arguments, num_examples=count)

    async def episode(index, times):
        played = await environment.start(index % len(environment.tasks))
        await played.picture()
        while not played.done:
            await timed(times, step(played, workload.reply(rng, len(played.replies))))
            await asyncio.sleep(0)  # stands for the wait for a model, so that all are live at once
        played.score()

    return await in_parallel(concurrency, count, episode)


async def plain(name, concurrency, count):
    sizes = []

    async def draw(page):
        await baseline.drag(page, *baseline.random_drag(rng))
        sizes.append(len(await page.screenshot()))

    async def move(page):
        await page.keyboard.press(f"Arrow{rng.choice(DIRECTIONS).title()}")
        sizes.append(len(await page.screenshot()))

    open_page, act, turns = {
        "geometry": (baseline.stock_excalidraw, draw, 3),
        "2048": (baseline.plain_2048, move, 100),
    }[name]
    async with baseline.plain_browser() as browser:

        async def episode(index, times):
            async with open_page(browser) as page:
                await page.screenshot()
                for _ in range(turns):
                    await timed(times, act(page))

        return await in_parallel(concurrency, count, episode) | {"bytes": fmean(sizes)}


async def interleaved(environment, reply, turns):
    """One step at a time, each on another episode. Returns times and picture sizes by turn."""
    episodes = [
        await environment.start(index % len(environment.tasks)) for index in range(INTERLEAVED)
    ]
    times, sizes = [[] for _ in range(turns)], []
    for turn in range(turns):
        for episode in episodes:
            if not episode.done:
                sizes.append(len(await timed(times[turn], step(episode, reply()))))
    return times, sizes


async def single_steps():
    def draw(*area):
        return lambda: draw_calls(*baseline.random_drag(rng, *area))

    geometry = sightgym.make("excaligym-geometry", max_turns=1000)
    hard = sightgym.make("excaligym-geometry", tasks="generated", difficulty="hard", max_turns=99)
    await interleaved(geometry, draw(), 1)
    draws, draw_sizes = await interleaved(geometry, draw(), 3)
    hard_draws, _ = await interleaved(hard, draw((672, 672), (0, 0, 672, 672)), 3)
    game = sightgym.make("browser-2048", num_examples=300)
    moves, move_sizes = await interleaved(game, lambda: game_reply(rng, 0), 100)
    clicks, _ = await interleaved(
        sightgym.make("aim-labs"), lambda: [Call.of("click", x=1, y=1)], 5
    )
    crowded = []
    for _ in range(8):
        episode, times = await geometry.start(0), []
        for _ in range(105):
            await timed(times, step(episode, draw()()))
        crowded += times[100:]

    async def pillow_frame():
        image = Image.new("RGB", (1024, 768), "white")
        ImageDraw.Draw(image).circle((rng.randrange(60, 964), rng.randrange(60, 708)), 60, "red")
        image.save(io.BytesIO(), "PNG")

    pillow = []
    for _ in range(50):
        await timed(pillow, pillow_frame())

    def middle(times):
        return median(each for turn in times for each in turn)

    return {
        "draw": middle(draws),
        "draw_bytes": fmean(draw_sizes),
        "hard_draw": middle(hard_draws),
        "crowded_draw": median(crowded),
        "move": middle(moves),
        "move_bytes": fmean(move_sizes),
        "aim_frame": middle(clicks),
        "pillow_frame": median(pillow),
    }


async def long_game():
    """CPU per step of the whole conversation, around turns 20 and 170."""
    environment = sightgym.make("browser-2048", max_turns=175, num_examples=INTERLEAVED)
    tasks = [task.model_copy(update={"target": 2048}) for task in environment.tasks]
    games = [sightgym.Conversation(await environment.start(task), json.dumps) for task in tasks]
    await asyncio.gather(*(game.open() for game in games))

    def cpu():
        return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in descendants())

    spent = {20: [0, 0], 170: [0, 0]}
    for turn in range(175):
        live = [game for game in games if not game.episode.done]
        replies = [
            {"role": "assistant", "content": f"<tool>{game.episode.solution()[0].name}()</tool>"}
            for game in live
        ]
        before = cpu()
        await asyncio.gather(*(game.answer(reply) for game, reply in zip(live, replies)))
        for around, total in spent.items():
            if around - 5 <= turn < around + 5:
                total[:] = total[0] + cpu() - before, total[1] + len(live)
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
