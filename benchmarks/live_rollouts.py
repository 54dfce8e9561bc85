"""More MiniWoB++ rollouts than there are live pages, all under way at once.

Usage: python -m benchmarks.live_rollouts [memory | interleaved]
"""

import asyncio
import os
import sys
import time
from random import Random

import sightgym
from benchmarks.determinism import frame_of, random_action
from benchmarks.processes import Monitor

MOST_MEGABYTES = 2500


async def roll_out(environment, index, turn):
    """`turn` is awaited before each action."""
    episode, rng = await environment.start(index), Random(index)
    frames = [await frame_of(episode)]
    for _ in range(episode.task.budget):
        await turn()
        if not episode.done:
            await episode.play([random_action(rng, environment.screen)])
            frames.append(await frame_of(episode))
    return frames


async def in_rounds(environment, count):
    """No rollout acts again until all have, as when a model answers them in batches."""
    turn = asyncio.Barrier(count).wait
    return await asyncio.gather(*(roll_out(environment, index, turn) for index in range(count)))


def memory(count=1024):
    environment = sightgym.make("browser-miniwob", max_turns=2, num_examples=count)
    start = time.perf_counter()
    with Monitor(os.getpid()) as monitor:
        pictures = sum(map(len, asyncio.run(in_rounds(environment, count))))
    rate = pictures / (time.perf_counter() - start)
    print(f"{count:,} live rollouts: at most {monitor.peak_mb:.0f} MB, {rate:.1f} pictures/s")
    return monitor.peak_mb > MOST_MEGABYTES


def interleaved(count=64):
    os.environ["SIGHTGYM_LIVE_PAGES"] = "2"
    environment = sightgym.make("browser-miniwob", max_turns=4)
    together = asyncio.run(in_rounds(environment, count))
    sightgym.close_browser()
    alone = [
        asyncio.run(roll_out(environment, at, lambda: asyncio.sleep(0))) for at in range(count)
    ]
    same = sum(first == second for first, second in zip(together, alone))
    print(f"{same} of {count} episodes interleaved on 2 live pages equal each one alone")
    return same < count


if __name__ == "__main__":
    checks = {"memory": memory, "interleaved": interleaved}
    sys.exit(sum(checks[name]() for name in sys.argv[1:] or checks))
