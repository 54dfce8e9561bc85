"""Every MiniWoB++ page gives the same pictures and reward, however an episode comes to be played.

Live, on a page that earlier episodes have used; replayed without pictures once its page has gone;
and in another process under CPU load, on a page loaded for it alone.
Usage: python -m benchmarks.determinism [SEEDS [PAGE ...]]
"""

import asyncio
import hashlib
import json
import subprocess
import sys
from random import Random

import sightgym
from benchmarks.frameworks import ROOT
from sightgym.computer import Click, Drag, Move, Press, Scroll, Type, Wait
from sightgym.miniwob import pages

ACTIONS = 8
PAGES_AT_ONCE = 4
LOAD = """import os, time
while True:
    if os.getloadavg()[0] > 2 * os.cpu_count():  # the machine is overloaded as it is
        time.sleep(1)"""
KEYS = "tab tab enter space down up right backspace escape ctrl+a ctrl+c ctrl+v ctrl+z".split()


def random_action(rng, screen):
    def point():  # below the request, where the controls are
        return rng.randrange(screen.width), rng.randrange(screen.height // 4, screen.height)

    (x, y), (x2, y2) = point(), point()
    return rng.choice(
        [
            *[Click(x=x, y=y)] * 3,
            *[Click(x=x // 3, y=y // 2 + screen.height // 8)] * 2,
            Click(x=x, y=y, count=2),
            Drag(x1=x, y1=y, x2=x2, y2=y2),
            Move(x=x, y=y),
            Scroll(x=x, y=y, dy=rng.choice([-90, 60, 200])),
            Type(text=rng.choice(["an", "12", "é x"])),
            *[Press(keys=rng.choice(KEYS))] * 2,
            Wait(seconds=rng.choice([0.1, 2])),
        ]
    )


async def frame_of(episode):
    return [
        hashlib.sha256(await episode.picture()).hexdigest()[:12],
        episode.score().metrics["raw_reward"],
    ]


async def release(episode):
    """As at an episode's end, so that its page is used again."""
    await episode.environment.conclude(episode.task, episode.state, ())


async def play(page, seed):
    """The episode as it stood after each action, and what it showed there."""
    environment = sightgym.make(
        "browser-miniwob", families=page, zoom=1 if pages.is_flight(page) else 2
    )
    episode, rng = await environment.start(seed), Random(f"{page} {seed}")
    forks, frames = [episode.fork()], [await frame_of(episode)]
    while not episode.done and episode.turns_spent < ACTIONS:
        await episode.play([random_action(rng, environment.screen)])
        forks.append(episode.fork())
        frames.append(await frame_of(episode))
    await release(episode)
    return forks, frames


async def each_page(names, work):
    slots = asyncio.Semaphore(PAGES_AT_ONCE)

    async def one(page):
        async with slots:
            return await work(page)

    return dict(zip(names, await asyncio.gather(*map(one, names))))


async def play_all(names, seeds):
    async def in_turn(page):
        return [await play(page, seed) for seed in range(seeds)]

    return await each_page(names, in_turn)


async def differences(names, seeds):
    """For each page that differs, how."""
    live = await play_all(names, seeds)
    sightgym.close_browser()

    async def replay(page):
        found = []
        for seed, (forks, _) in enumerate(live[page]):
            try:
                await forks[-1].picture()  # the engine checks each state, and this picture
            except sightgym.InfrastructureError as error:
                found.append(f"seed {seed}: {error}")
            await release(forks[-1])
        return found

    found = await each_page(names, replay)
    sightgym.close_browser()
    command = [sys.executable, "-m", "benchmarks.determinism", "--fresh", str(seeds), *names]
    with subprocess.Popen([sys.executable, "-c", LOAD]) as load:
        try:
            fresh = json.loads(subprocess.check_output(command, cwd=ROOT))
        finally:
            load.kill()
    for page in names:
        for seed, ((_, frames), others) in enumerate(zip(live[page], fresh[page])):
            if frames != others:
                step = next(at for at, pair in enumerate(zip(frames, others)) if pair[0] != pair[1])
                found[page].append(f"seed {seed}: another process differs at step {step}")
    return {page: ways for page, ways in found.items() if ways}


def main(seeds="5", *names):
    names = names or pages.names()
    found = asyncio.run(differences(names, int(seeds)))
    print(f"{len(names) - len(found)} of {len(names)} pages are the same on {seeds} seeds.")
    for page, ways in found.items():
        print(page, *ways, sep="\n  ")
    return bool(found)


def main_fresh(seeds, *names):
    pages.starts_in_place = lambda name: False
    played = asyncio.run(play_all(names, int(seeds)))
    print(json.dumps({page: [frames for _, frames in played[page]] for page in names}))


if __name__ == "__main__":
    sys.exit(main_fresh(*sys.argv[2:]) if "--fresh" in sys.argv else main(*sys.argv[1:]))
