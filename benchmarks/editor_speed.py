"""Editor episodes per second: ours beside plain Playwright and BrowserGym, each at its best.

Usage: python -m benchmarks.editor_speed [--seconds 12] [--live 512]
"""

import argparse
import os
import sys

import sightgym
from benchmarks.editor_players import TASKS
from benchmarks.editor_stock import served
from benchmarks.processes import Monitor
from benchmarks.race import Race, meets
from sightgym.editor.environment import FOLDER

TARGETS = {"playwright": 3, "browsergym": 8}
MOST_MEGABYTES = 2500
TRIALS = {"sightgym": [(1, 8), (1, 12)], "playwright": [(1, 2), (1, 4)], "browsergym": [(2, 1)]}


def main(seconds, live):
    environment = sightgym.make("excaligym-editor", **TASKS)
    with served(FOLDER, [environment.page(task).data for task in environment.tasks[:200]]) as url:
        race = Race("benchmarks.editor_players", "browsergym-core", {"url": url})
        if not live:
            best = race.best_rates(TRIALS, seconds)
            return not meets(best["sightgym"], best, TARGETS)
        best = race.best_rates({"playwright": TRIALS["playwright"]}, seconds)
        with Monitor(os.getpid()) as monitor:
            rate = race.measure("sightgym", 1, live, 0)
        print(f"At most {monitor.peak_mb:.0f} MB; the target is under {MOST_MEGABYTES}")
        return not meets(rate, best, {"playwright": 1}) or monitor.peak_mb >= MOST_MEGABYTES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=12, help="of each trial")
    parser.add_argument("--live", type=int, help="instead, time this many rollouts taking turns")
    sys.exit(main(**vars(parser.parse_args())))
