"""MiniWoB++ episodes per second: ours beside three peers, each at its best concurrency.

Usage: python -m benchmarks.miniwob_speed [SECONDS]
"""

import json
import subprocess
import sys
from contextlib import ExitStack, suppress

import psutil

from benchmarks.frameworks import ROOT
from benchmarks.processes import descendants, pss
from sightgym.browser.locate import find_chromium
from sightgym.miniwob import pages

BROWSERGYM = ROOT / ".venvs" / "browsergym-miniwob"
TARGETS = {"playwright": 6, "selenium": 6, "browsergym": 25}
# The processes, and the episodes at once in each. Two of the peers play one at a time.
TRIALS = {
    "sightgym": [(1, 32), (1, 48)],
    "playwright": [(1, 4), (1, 8)],
    "selenium": [(4, 1), (6, 1)],
    "browsergym": [(2, 1), (3, 1)],
}


def install_browsergym():
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run(
        [*uv, "venv", "--allow-existing", "--python", sys.executable, BROWSERGYM], check=True
    )
    package = "browsergym-miniwob==0.14.3"
    subprocess.run(
        [*uv, "pip", "install", "--python", BROWSERGYM / "bin/python", package], check=True
    )


def cpu_seconds():
    total = 0
    for process in descendants():
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])  # with its children that have ended
    return total


def measure(name, processes, concurrency, seconds, **settings):
    """Episodes per second, milliseconds of CPU per episode, and megabytes."""
    settings |= {"html": (pages.folder() / "miniwob").as_uri(), "chromium": find_chromium()}
    python = BROWSERGYM / "bin/python" if name == "browsergym" else sys.executable
    request = json.dumps([name, concurrency, seconds, settings])
    command = [python, "-m", "benchmarks.miniwob_players", request]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with ExitStack() as stack:
        players = [
            stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(processes)
        ]
        assert all(player.stdout.readline() == "ready\n" for player in players)
        before = cpu_seconds()
        for player in players:
            print(file=player.stdin, flush=True)
        results = [json.loads(player.stdout.readline()) for player in players]
        cpu, megabytes = cpu_seconds() - before, pss(descendants())
        for player in players:
            player.stdin.close()
    episodes = sum(count for count, _ in results)
    return sum(count / took for count, took in results), 1000 * cpu / episodes, megabytes


def main(seconds=5):
    install_browsergym()
    best = {}
    for name, trials in TRIALS.items():
        for processes, concurrency in trials:
            rate, cpu, megabytes = measure(name, processes, concurrency, seconds)
            best[name] = max(rate, best.get(name, 0))
            at_once = processes * concurrency
            print(
                f"{name}, {at_once} at once: {rate:.2f}/s, {cpu:.0f} ms of CPU, {megabytes:.0f} MB",
                flush=True,
            )
    print(f"sightgym at zoom 3: {measure('sightgym', 1, 32, seconds, zoom=3)[0]:.2f}/s")
    ratios = {name: best["sightgym"] / best[name] for name in TARGETS}
    for name, ratio in ratios.items():
        print(f"{ratio:.1f}x {name}; the target is {TARGETS[name]}x")
    return any(ratios[name] < target for name, target in TARGETS.items())


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
