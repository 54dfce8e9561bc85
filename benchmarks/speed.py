"""Measures every environment through every interface, beside the baselines, in one run.

Usage: python -m benchmarks.speed [--quick] [--browsergym] [--chart FILE]
"""

import argparse
from statistics import median

from benchmarks.chart import draw_chart
from benchmarks.measure import browsergym_step, in_process, in_subprocess, through
from benchmarks.workloads import WORKLOADS

INTERFACES = {"classic": "0.3.1 classic", "v1": "0.4.0 v1"}
WHOLE_AIM_GAMES = "aim-labs, 20 turns"

# Rollouts by concurrency: enough for several seconds of work, and at least one full wave.
DIRECT = {
    "geometry": {1: 150, 64: 512, 1024: 1024},
    "aim-labs": {1: 3000, 64: 3072, 1024: 3072},
    "2048": {1: 400, 64: 1024, 1024: 1024},
    "ascii-tree": {1: 4000, 64: 4096, 1024: 4096},
}
FRAMEWORK = {
    "geometry": {1: 70, 64: 420, 1024: 1050},
    "aim-labs": {1: 100, 64: 320, 1024: 1024},
    "2048": {1: 100, 64: 320, 1024: 1024},
    "ascii-tree": {1: 300, 64: 1024, 1024: 1024},
}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def ms(seconds):
    return "" if seconds != seconds else f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f}"


def report(name, interface, concurrency, cell, floor=None):
    floors = (f"{floor.rollouts_per_second:,.1f}", ms(floor.cpu_per_step)) if floor else ("", "")
    figures = map(ms, (cell.cpu_per_step, cell.p50, cell.p99))
    row(
        name,
        interface,
        f"{concurrency:,}",
        f"{cell.rollouts_per_second:,.1f}",
        *figures,
        f"{cell.peak_mb:,.0f}",
        *floors,
    )
    return cell


def measure_table(concurrencies):
    heading(
        "Environment", "Interface", "At once", "Rollouts/s", "CPU ms/step", "p50 ms", "p99 ms",
        "Peak MB", "Floor rollouts/s", "Floor CPU ms/step",
    )  # fmt: skip
    cells, floors = {}, {}
    for name in DIRECT:
        for at_once in concurrencies:
            cell = in_process("direct", name, at_once, DIRECT[name][at_once])
            cells[name, "direct", at_once] = report(name, "direct", at_once, cell)
        for interface, framework in INTERFACES.items():
            for at_once in concurrencies:
                run = framework, name, at_once, FRAMEWORK[name][at_once]
                if (key := (WORKLOADS[name].turns, interface, at_once)) not in floors:
                    floors[key] = through(*run, floor=True)
                cells[name, interface, at_once] = report(
                    name, interface, at_once, through(*run), floors[key]
                )
    for interface, framework in INTERFACES.items():
        run = framework, WHOLE_AIM_GAMES, 64, 128
        floor = floors[20, interface, 64] = through(*run, floor=True)
        cells[WHOLE_AIM_GAMES, interface, 64] = report(
            WHOLE_AIM_GAMES, interface, 64, through(*run), floor
        )
    for name, counts in (("geometry", 6), ("2048", 2)):
        for at_once in (1, 2, 4, 8):
            cell = in_process("plain", name, at_once, max(counts, 2 * at_once))
            cells[name, "plain", at_once] = report(name, "plain Playwright", at_once, cell)
    return cells, floors


def targets(cells, floors, with_browsergym):
    """Each is a name, what was measured, a ratio or amount, and the least or most allowed."""
    steps, long_game, memory = (
        in_subprocess("cells", name)[0] for name in ("single_steps", "long_game", "live_episodes")
    )
    load = in_subprocess("cold_start", "load")[0]
    cold, plain_cold = (
        median(in_subprocess("cold_start", who)[0] for _ in range(3)) for who in ("ours", "plain")
    )
    plain, plain_game = cells["geometry", "plain", 1], cells["2048", "plain", 1]

    def best(name, interface, figure):
        return max(
            getattr(cell, figure) for key, cell in cells.items() if key[:2] == (name, interface)
        )

    def faster(name, ours, theirs, least):
        return name, f"{ms(ours)} against {ms(theirs)} ms", theirs / ours, ">=", least

    def more(name, ours, theirs, least):
        return name, f"{ours:,.1f} against {theirs:,.1f} a second", ours / theirs, ">=", least

    def within(name, ours, theirs, most=1.5):
        return name, f"{ms(ours)} against {ms(theirs)} ms", ours / theirs, "<=", most

    yield faster("Geometry draw step", steps["draw"], plain.p50, 10)
    if with_browsergym:
        yield faster("Geometry draw step, against BrowserGym", steps["draw"], browsergym_step(), 25)
    yield faster("Draw on a hard generated scene", steps["hard_draw"], plain.p50, 7)
    yield faster("Draw on 100 elements", steps["crowded_draw"], plain.p50, 7)
    if alone := cells.get(("geometry", "direct", 1)):
        yield faster(
            "Geometry episode, one at a time",
            1 / alone.rollouts_per_second,
            1 / plain.rollouts_per_second,
            10,
        )
    for interface, least in (("direct", 22), ("classic", 16), ("v1", 16)):
        ours = cells["geometry", interface, 64].rollouts_per_second
        yield more(
            f"Geometry episodes, {interface}",
            ours,
            best("geometry", "plain", "rollouts_per_second"),
            least,
        )
    yield faster("2048 move", steps["move"], plain_game.p50, 5)
    yield more(
        "2048 moves",
        cells["2048", "direct", 64].steps_per_second,
        best("2048", "plain", "steps_per_second"),
        10,
    )
    yield faster("Aim frame, against Pillow RGB", steps["aim_frame"], steps["pillow_frame"], 10)
    for name in (WHOLE_AIM_GAMES, "ascii-tree"):
        for interface in INTERFACES:
            ours, floor = cells[name, interface, 64], floors[WORKLOADS[name].turns, interface, 64]
            yield within(
                f"{name}, {interface}, against the floor",
                1 / ours.steps_per_second,
                1 / floor.steps_per_second,
            )
    for interface in ("direct", *INTERFACES):
        if crowd := cells.get(("geometry", interface, 1024)):
            few = cells["geometry", interface, 64]
            yield within(
                f"Step CPU at 1,024 rollouts and at 64, {interface}",
                crowd.cpu_per_step,
                few.cpu_per_step,
            )
    yield within("Step CPU on turn 170 and on turn 20", long_game["170"], long_game["20"])
    yield within("Cold start to the first stroke's picture", cold, plain_cold)
    for name, key, theirs in (
        ("Geometry", "draw_bytes", plain),
        ("2048", "move_bytes", plain_game),
    ):
        sizes = f"{steps[key]:,.0f} against {theirs.picture_bytes:,.0f} bytes"
        yield f"{name} picture size", sizes, steps[key] / theirs.picture_bytes, "<=", 1.5
    yield "Browser MB with 512 live episodes", "", memory["512"], "<=", 1024
    yield "Browser MB with 1,024 live episodes", "", memory["1024"], "<=", 800
    parts = f"import {ms(load['import'])} ms, load {ms(load['load'])} ms"
    parts += f"; verifiers itself {load['verifiers']:.1f} s"
    yield "Our seconds of load time", parts, load["import"] + load["load"], "<=", 0.2
    yield "Seconds to load 100,000 generated tasks", "", load["load_100000"], "<=", 5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only 64 rollouts at once")
    parser.add_argument("--browsergym", action="store_true", help="install and measure it too")
    parser.add_argument("--chart", help="write a chart of the ratios to this file")
    settings = parser.parse_args()
    cells, floors = measure_table((64,) if settings.quick else (1, 64, 1024))
    heading("Work", "Measured", "Result", "Target", "Met")
    results = []
    for name, measured, value, sense, bound in targets(cells, floors, settings.browsergym):
        met = value >= bound if sense == ">=" else value <= bound
        row(
            name,
            measured,
            f"{value:,.{0 if value > 200 else 1 if value > 3 else 2}f}",
            f"{sense} {bound}",
            "yes" if met else "NO",
        )
        results += [(name, value, bound)] * (sense == ">=")
    if settings.chart:
        draw_chart(results, settings.chart)


if __name__ == "__main__":
    main()
