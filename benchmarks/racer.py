"""One process of a race. It warms up, says so, waits for a line, plays, and prints its result.

Each way imports its own libraries, since BrowserGym runs in a virtual environment of its own.
"""

import asyncio
import itertools
import json
import logging
import sys
import time


def prepare_browsergym(chromium, flags):
    from playwright.sync_api import BrowserType

    logging.disable(logging.WARNING)  # at each reset, of the viewport and delays that we set
    # Its chat window launches a second browser, and takes no launch options.
    launch = BrowserType.launch
    BrowserType.launch = lambda self, **options: launch(
        self, **options | {"executable_path": chromium, "args": flags}
    )


async def race(way, at_once, seconds, first):
    """With no `seconds`, `at_once` episodes take each turn together, as in training."""
    numbers, everyone = itertools.count(first), asyncio.Barrier(at_once)

    async def keep_playing(until):
        if not seconds:
            await play(next(numbers), everyone.wait)
            return 1
        count = 0
        while time.perf_counter() < until:
            await play(next(numbers))
            count += 1
        return count

    async with way as play:
        for _ in range(2):
            await asyncio.gather(*map(play, itertools.islice(numbers, at_once if seconds else 4)))
        print("ready", flush=True)
        sys.stdin.readline()
        start = time.perf_counter()
        counts = await asyncio.gather(*(keep_playing(start + seconds) for _ in range(at_once)))
        print(json.dumps([sum(counts), time.perf_counter() - start]), flush=True)
        sys.stdin.readline()


def run(*ways):
    """Each way is a context that gives a function to play the episode of a number."""
    name, settings, *how = json.loads(sys.argv[1])
    way = next(way for way in ways if way.__name__ == name)
    asyncio.run(race(way(**settings), *how))
