"""Checks that memory stays flat over 20,000 steps."""

import asyncio
import sys
from statistics import fmean

import psutil

import sightgym
from benchmarks.chaos import roll_out
from benchmarks.processes import descendants, pss

STEPS = 20_000


async def soak():
    environments = [
        sightgym.make("excaligym-geometry"),
        sightgym.make("excaligym-geometry", tasks="generated", num_examples=STEPS),
        sightgym.make("browser-2048", tasks="generated", num_examples=STEPS),
    ]
    tenths, steps, indices = [[] for _ in range(10)], 0, iter(range(STEPS))

    def on_step():
        nonlocal steps
        if steps % 100 == 0 and steps < STEPS:
            tenths[steps * 10 // STEPS].append(pss([psutil.Process(), *descendants()]))
        steps += 1

    async def worker():
        while steps < STEPS:
            await roll_out(environments, next(indices), on_step)

    await asyncio.gather(*(worker() for _ in range(64)))
    return list(map(fmean, tenths))


if __name__ == "__main__":
    memory = asyncio.run(soak())
    print("Mean MB of the process tree in each tenth:", *(f"{each:.0f}" for each in memory))
    print(f"Last against second: {memory[-1] / memory[1] - 1:+.1%}")
    sys.exit(memory[-1] > 1.1 * memory[1])
