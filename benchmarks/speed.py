"""Measures every environment through every interface, beside the baselines, in one run.

Usage: python -m benchmarks.speed [--quick] [--browsergym] [--chart FILE]
"""

import argparse
from dataclasses import dataclass

from benchmarks.chart import draw_chart
from benchmarks.measure import browsergym_step, in_subprocess
from benchmarks.table import (
    INTERFACES,
    PLAIN,
    WHOLE_AIM_GAMES,
    Round,
    heading,
    ms,
    print_table,
    row,
)

ROUNDS = 3  # a shared machine's speed drifts, and a single pair can be far off either way


@dataclass(frozen=True)
class Result:
    name: str
    measured: str
    value: float
    sense: str
    bound: float

    @property
    def met(self):
        return self.value >= self.bound if self.sense == ">=" else self.value <= self.bound


def faster(name, ours, theirs, least):
    return Result(name, f"{ms(ours)} against {ms(theirs)} ms", theirs / ours, ">=", least)


def more(name, ours, theirs, least):
    return Result(name, f"{ours:,.1f} against {theirs:,.1f} a second", ours / theirs, ">=", least)


def within(name, ours, theirs):
    return Result(name, f"{ms(ours)} against {ms(theirs)} ms", ours / theirs, "<=", 1.5)


def single_steps(run, with_browsergym):
    plain_game = run.cell("2048", PLAIN, 1)
    steps = in_subprocess("cells", "single_steps")[0]
    plain, alone = run.cell("geometry", PLAIN, 1), run.cell("geometry", "direct", 1)
    yield faster("Geometry draw step", steps["draw"], plain.p50, 10)
    if with_browsergym:
        yield faster("Geometry draw step, against BrowserGym", steps["draw"], browsergym_step(), 25)
    yield faster("Draw on a hard generated scene", steps["hard_draw"], plain.p50, 7)
    yield faster("Draw on 100 elements", steps["crowded_draw"], plain.p50, 7)
    seconds = 1 / alone.rollouts_per_second, 1 / plain.rollouts_per_second
    yield faster("Geometry episode, one at a time", *seconds, 10)
    yield faster("2048 move", steps["move"], plain_game.p50, 5)
    yield faster("Aim frame, against Pillow RGB", steps["aim_frame"], steps["pillow_frame"], 10)
    for name, ours, theirs in (
        ("Geometry", steps["draw_bytes"], plain.picture_bytes),
        ("2048", steps["move_bytes"], plain_game.picture_bytes),
    ):
        sizes = f"{ours:,.0f} against {theirs:,.0f} bytes"
        yield Result(f"{name} picture size", sizes, ours / theirs, "<=", 1.5)


def throughput(run):
    for interface, least in (("direct", 22), ("classic", 16), ("v1", 16)):
        ours, plain = run.cell("geometry", interface, 64), run.best_plain("geometry")
        rates = ours.rollouts_per_second, plain.rollouts_per_second
        yield more(f"Geometry episodes, {interface}", *rates, least)
    ours, plain = run.cell("2048", "direct", 64), run.best_plain("2048")
    yield more("2048 moves", ours.steps_per_second, plain.steps_per_second, 10)
    for name in (WHOLE_AIM_GAMES, "ascii-tree"):
        for interface in INTERFACES:
            ours, floor = run.cell(name, interface, 64), run.floor(name, interface, 64)
            seconds = 1 / ours.steps_per_second, 1 / floor.steps_per_second
            yield within(f"{name}, {interface}, against the floor", *seconds)


def scale(run):
    for interface in ("direct", *INTERFACES):
        cpu = (run.cell("geometry", interface, at_once).cpu_per_step for at_once in (1024, 64))
        yield within(f"Step CPU at 1,024 rollouts and at 64, {interface}", *cpu)
    long_game, memory = (in_subprocess("cells", name)[0] for name in ("long_game", "live_episodes"))
    yield within("Step CPU on turn 170 and on turn 20", long_game["170"], long_game["20"])
    yield Result("Browser MB with 512 live episodes", "", memory["512"], "<=", 1024)
    yield Result("Browser MB with 1,024 live episodes", "", memory["1024"], "<=", 800)


def start_up():
    cold = (in_subprocess("cold_start", who)[0] for who in ("ours", "plain"))
    yield within("Cold start to the first stroke's picture", *cold)
    load = in_subprocess("cold_start", "load")[0]
    parts = f"import {ms(load['import'])} ms, load {ms(load['load'])} ms"
    parts += f"; verifiers itself {load['verifiers']:.1f} s"
    yield Result("Our seconds of load time", parts, load["import"] + load["load"], "<=", 0.2)
    yield Result("Seconds to load 100,000 generated tasks", "", load["load_100000"], "<=", 5)


def figure(value):
    return f"{value:,.{0 if value > 200 else 1 if value > 3 else 2}f}"


def print_middle(repeats):
    """Prints and returns the middle one of a target's results."""
    ordered = sorted(repeats, key=lambda result: result.value)
    middle = ordered[len(ordered) // 2]
    spread = f"{figure(ordered[0].value)} to {figure(ordered[-1].value)}" * (len(ordered) > 1)
    target, met = f"{middle.sense} {middle.bound}", "yes" if middle.met else "NO"
    row(middle.name, middle.measured, figure(middle.value), spread, target, met)
    return middle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one round, and at most 64 at once")
    parser.add_argument("--browsergym", action="store_true", help="install and measure it too")
    parser.add_argument("--chart", help="write a chart of the ratios to this file")
    settings = parser.parse_args()
    rounds, results = [], []
    for number in range(1 if settings.quick else ROUNDS):
        print(f"Measuring round {number + 1}", flush=True)
        rounds.append(run := Round())
        results.append([*single_steps(run, settings.browsergym), *throughput(run), *start_up()])
    heading("Work", "Measured", "Result", "Range", "Target", "Met")
    middles = [print_middle(repeats) for repeats in zip(*results)]
    if settings.chart:
        ratios = [(each.name, each.value, each.bound) for each in middles if each.sense == ">="]
        draw_chart(ratios, settings.chart)
    if not settings.quick:
        rounds.append(run := Round())
        for result in scale(run):
            print_middle([result])
    print_table(rounds, most_at_once=64 if settings.quick else 1024)


if __name__ == "__main__":
    main()
