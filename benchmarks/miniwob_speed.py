"""MiniWoB++ episodes per second: ours beside three peers, each at its best concurrency.

Usage: python -m benchmarks.miniwob_speed [--seconds 6]
"""

import argparse
import sys

from benchmarks.race import Race, meets
from sightgym.miniwob import pages

TARGETS = {"playwright": 6, "selenium": 6, "browsergym": 25}
TRIALS = {
    "sightgym": [(1, 32), (1, 48)],
    "playwright": [(1, 4), (1, 8)],
    "selenium": [(4, 1), (6, 1)],
    "browsergym": [(2, 1), (3, 1)],
}


def main(seconds):
    html = (pages.folder() / "miniwob").as_uri()
    race = Race("benchmarks.miniwob_players", "browsergym-miniwob", {"html": html})
    best = race.best_rates(TRIALS, seconds)
    race.measure("sightgym", 1, 32, seconds, zoom=3)
    return not meets(best["sightgym"], best, TARGETS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="of each trial")
    sys.exit(main(**vars(parser.parse_args())))
