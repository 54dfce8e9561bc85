"""Geometry beside Playwright, and what must not grow with scale, each against its target.

Usage: python -m benchmarks.targets. It fails if a target is missed.
"""

import sys

from benchmarks.measure import in_process, in_subprocess, through

GEOMETRY = "excaligym-geometry"


def geometry():
    def playwright(lean):
        cells = (in_process("plain_geometry", at_once, 8, lean) for at_once in (2, 4))
        return max(cell.steps_per_second for cell in cells)

    ours, plain = in_process("direct", GEOMETRY, 64, 256).steps_per_second, playwright(False)
    classic = through("0.3.1 classic", GEOMETRY, 64, 210).steps_per_second
    yield "Geometry, times Playwright with the whole interface", ours / plain, ">=", 22
    yield "The same through classic vf-eval", classic / plain, ">=", 16
    yield "Geometry, times Playwright on a used canvas alone", ours / playwright(True), ">=", 5


def scale():
    long_game, memory = (in_subprocess("cells", name)[0] for name in ("long_game", "live_episodes"))
    yield "2048's CPU on turn 170, times turn 20's", long_game["170"] / long_game["20"], "<=", 1.5
    yield "Browser MB with 1,024 geometry episodes", memory["1024"], "<=", 800


def start_up():
    ours, plain, load = (in_subprocess("cold_start", who)[0] for who in ("ours", "plain", "load"))
    yield "Time to the first stroke's picture, times Playwright's", ours / plain, "<=", 1.5
    yield "Seconds to import and load, after verifiers", load["import"] + load["load"], "<=", 0.2
    yield "Seconds to load 100,000 generated tasks", load["load_100000"], "<=", 5


def main():
    missed = False
    for measurements in (geometry, scale, start_up):
        for name, value, sense, bound in measurements():
            met = value >= bound if sense == ">=" else value <= bound
            missed |= not met
            print(
                f"{name}: {value:.2f} ({sense} {bound}: {'met' if met else 'MISSED'})", flush=True
            )
    return missed


if __name__ == "__main__":
    sys.exit(main())
