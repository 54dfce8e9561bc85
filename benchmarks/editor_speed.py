"""Editor episodes per second: ours beside plain Playwright and BrowserGym, each at its best.

Usage: python -m benchmarks.editor_speed [--seconds 15] [--live 512]
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import ExitStack

import sightgym
from benchmarks.editor_players import TASKS
from benchmarks.editor_stock import served
from benchmarks.frameworks import ROOT
from benchmarks.processes import Monitor
from sightgym.browser.locate import find_chromium
from sightgym.editor.environment import FOLDER

BROWSERGYM = ROOT / ".venvs" / "browsergym"
TARGETS = {"playwright": 3, "browsergym": 8}
MOST_MEGABYTES = 2500
# The processes, and the episodes at once in each. BrowserGym plays one at a time.
TRIALS = {"sightgym": [(1, 4), (1, 8)], "playwright": [(1, 2), (1, 4)], "browsergym": [(2, 1)]}


def install_browsergym():
    uv = [sys.executable, "-m", "uv", "--quiet"]
    for arguments in (
        ["venv", "--allow-existing", "--python", sys.executable, BROWSERGYM],
        ["pip", "install", "--python", BROWSERGYM / "bin/python", "browsergym-core==0.14.3"],
    ):
        subprocess.run([*uv, *arguments], check=True)


def measure(url, name, processes, at_once, seconds):
    """Prints and gives episodes per second, and the peak megabytes."""
    python = BROWSERGYM / "bin/python" if name == "browsergym" else sys.executable
    request = json.dumps([name, at_once, seconds, url, find_chromium()])
    command = [python, "-m", "benchmarks.editor_players", request]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with ExitStack() as stack:
        players = [
            stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(processes)
        ]
        assert all(player.stdout.readline() == "ready\n" for player in players)
        monitors = [stack.enter_context(Monitor(player.pid)) for player in players]
        time.sleep(0.5)  # for their first samples
        start = time.time()
        for player in players:
            print(file=player.stdin, flush=True)
        results = [json.loads(player.stdout.readline()) for player in players]
        cpu = sum(monitor.cpu_seconds(start, time.time()) for monitor in monitors)
        for player in players:
            player.stdin.close()
    episodes, rate = sum(n for n, _ in results), sum(n / took for n, took in results)
    megabytes = sum(monitor.peak_mb for monitor in monitors)
    print(
        f"{name}, {processes * at_once} at once: {rate:.2f}/s over {episodes} episodes, "
        f"{1000 * cpu / episodes:.0f} ms of CPU each, {megabytes:.0f} MB",
        flush=True,
    )
    return rate, megabytes


def main(seconds, live):
    install_browsergym()
    environment = sightgym.make("excaligym-editor", **TASKS)
    with served(FOLDER, [environment.page(task).data for task in environment.tasks[:200]]) as url:
        best = {
            name: max(measure(url, name, *trial, seconds)[0] for trial in trials)
            for name, trials in TRIALS.items()
        }
        met = []
        for name, target in TARGETS.items():
            print(
                f"{best['sightgym'] / best[name]:.1f}x {name}; the target is {target}x", flush=True
            )
            met.append(best["sightgym"] >= target * best[name])
        if live:
            rate, megabytes = measure(url, "sightgym", 1, live, 0)
            print(f"{live} live: {rate / best['playwright']:.2f}x playwright; the target is 1x")
            met += [rate >= best["playwright"], megabytes < MOST_MEGABYTES]
    return not all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of each trial")
    parser.add_argument("--live", type=int, default=512, help="rollouts that take turns together")
    sys.exit(main(**vars(parser.parse_args())))
