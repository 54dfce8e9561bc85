"""Kills renderers and browsers and cancels rollouts, then checks that the rest noticed nothing.

Usage: python -m benchmarks.chaos [live]. `live` plays MiniWoB++, whose pages are live ones.
"""

import asyncio
import hashlib
import sys
from contextlib import suppress
from random import Random

import psutil

import sightgym
from benchmarks.baseline import random_drag
from benchmarks.determinism import random_action
from benchmarks.processes import chromium_processes
from benchmarks.workloads import draw_calls, game_reply

CANCELLED_SHARE = 0.05


async def roll_out(environments, index, on_step):
    """Every other rollout solves its task, if there is a solver. The rest act at random."""
    number, at = divmod(index, len(environments))
    environment, rng = environments[at], Random(index)
    episode = await environment.start(number % len(environment.tasks))
    while not episode.done:
        on_step()
        if not environment.has_solver:
            await episode.play([random_action(rng, environment.screen)])
        elif index % 2:
            await episode.play(episode.solution())
        elif environment.screen:
            size = environment.screen.size
            await episode.play(draw_calls(*random_drag(rng, size, (0, 0, *size))))
        else:
            await episode.play(game_reply(rng, 0))
    return episode.score().reward, hashlib.sha256(await episode.picture()).hexdigest()


def environments_for(live):
    if live:
        return [sightgym.make("browser-miniwob", zoom=1, max_turns=4)]
    return [
        sightgym.make("excaligym-geometry"),
        sightgym.make("excaligym-geometry", tasks="generated"),
        sightgym.make("browser-2048", tasks="generated"),
    ]


async def run(environments, count, concurrency, kills=0):
    """Returns each rollout's reward and final picture, or its exception, and the kills made."""
    sightgym.close_browser()  # so that no picture is remembered from the other run
    rng, slots = Random(0), asyncio.Semaphore(concurrency)
    doomed = set(rng.sample(range(count), round(count * CANCELLED_SHARE))) if kills else set()
    killed = {"renderer": 0, "browser": 0}
    finished = 0

    async def one(index):
        nonlocal finished
        task = asyncio.current_task()

        def cancel_in_mid_step():
            if index in doomed:
                asyncio.get_running_loop().call_soon(task.cancel)

        async with slots:
            result = await roll_out(environments, index, cancel_in_mid_step)
        finished += 1
        if sum(killed.values()) < min(kills, finished * (kills + 1) // int(0.9 * count)):
            kind = "browser" if sum(killed.values()) % 3 == 2 else "renderer"
            with suppress(IndexError, psutil.Error):
                rng.choice(chromium_processes(kind)).kill()
                killed[kind] += 1
        return result

    return await asyncio.gather(*map(one, range(count)), return_exceptions=True), killed, doomed


async def chaos(count, concurrency, kills, live=False):
    """Returns the kills made, how many rollouts were cancelled, and those that went wrong."""
    environments = environments_for(live)
    calm, _, _ = await run(environments, count, concurrency)
    stormy, killed, doomed = await run(environments, count, concurrency, kills)
    cancelled = {
        at for at, result in enumerate(stormy) if isinstance(result, asyncio.CancelledError)
    }
    wrong = [
        (at, result)
        for at, result in enumerate(stormy)
        if at not in cancelled & doomed
        and (result != calm[at] or isinstance(result, BaseException))
    ]
    return killed, len(cancelled), wrong


if __name__ == "__main__":
    live = "live" in sys.argv
    count = 250 if live else 2000
    killed, cancelled, wrong = asyncio.run(chaos(count, 32 if live else 256, 36, live))
    print(
        f"{count:,} rollouts: killed {killed}, cancelled {cancelled}, {len(wrong)} differ.",
        *wrong,
        sep="\n",
    )
    sys.exit(bool(wrong) or sum(killed.values()) < 30)
