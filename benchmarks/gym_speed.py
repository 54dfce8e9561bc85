"""Steps through Gymnasium beside the direct API, on the same tasks and the solver's calls.

Usage: python -m benchmarks.gym_speed [ENV...]. It prints milliseconds a step, resets
included, as CPU time of Python and Chromium together, and in brackets by the clock. The direct API
ends with a PNG and scores once an episode. Gymnasium ends with an array and scores every step.
"""

import asyncio
import sys
import time
from itertools import product

import gymnasium
import numpy as np

import sightgym
from benchmarks.processes import cpu_seconds
from sightgym.gym.game import ENDLESS
from sightgym.registry import for_training

STEPS = {"aim-labs": 1600, "browser-2048": 320, "excaligym-geometry": 160, "browser-widgets": 96}


def direct(environment_id, at_once, seed, steps):
    """Draws the tasks that Gymnasium does."""
    arguments = for_training(environment_id, {"num_examples": ENDLESS})
    environment = sightgym.make(environment_id, **arguments)

    async def play(chance):
        episode, earned = None, 0
        for _ in range(steps + 1):
            if episode:
                await episode.play(episode.solution()[:1])
                await episode.picture()
            if not episode or episode.done:
                earned += episode.score().success if episode else 0
                episode = await environment.start(int(chance.integers(ENDLESS)))
                await episode.picture()
        return earned

    async def every():
        chances = (np.random.default_rng(seed + at) for at in range(at_once))
        return sum(await asyncio.gather(*map(play, chances)))

    return asyncio.run(every())


def through_gymnasium(environment_id, at_once, seed, steps):
    name = f"sightgym.gym:sightgym/{environment_id}"
    if at_once > 1:
        envs = gymnasium.make_vec(name, at_once, autoreset_mode="SameStep")
        envs.reset(seed=seed)
        return sum(envs.step(envs.solutions())[2].sum() for _ in range(steps))
    env, earned = gymnasium.make(name), 0
    env.reset(seed=seed)
    for _ in range(steps):
        if env.step(env.unwrapped.solution())[2]:
            earned += 1
            env.reset()
    return earned


def timed(play, environment_id, at_once):
    steps = STEPS[environment_id] // at_once
    sightgym.close_browser()  # so that neither finds the other's pictures
    play(environment_id, at_once, 1000, 2)
    cpu, clock = cpu_seconds(), time.perf_counter()
    solved = play(environment_id, at_once, 0, steps)
    spent = cpu_seconds() - cpu, time.perf_counter() - clock
    return solved, "{:.2f} ({:.2f})".format(*(1000 * each / steps / at_once for each in spent))


def main(environment_ids):
    ways = direct, through_gymnasium
    print(f"{'':20}{'at once':>8}{'direct':>18}{'Gymnasium':>18}")
    for environment_id, at_once in product(environment_ids, (1, 16)):
        solved, times = zip(*(timed(way, environment_id, at_once) for way in ways))
        assert solved[0] == solved[1], "They did different work."
        print(f"{environment_id:20}{at_once:8}{times[0]:>18}{times[1]:>18}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or STEPS)
