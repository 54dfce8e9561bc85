"""The cells of the speed table: each environment, through each interface, at each concurrency."""

from benchmarks.measure import in_process, through
from benchmarks.workloads import WORKLOADS

INTERFACES = {"classic": "0.3.1 classic", "v1": "0.4.0 v1"}
WHOLE_AIM_GAMES = "aim-labs, 20 turns"
PLAIN = "plain Playwright"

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
    WHOLE_AIM_GAMES: {64: 128},
}
BASELINE = {"geometry": {1: 6, 2: 6, 4: 8, 8: 16}, "2048": {1: 2, 2: 4, 4: 8, 8: 16}}
ROLLOUTS = {"direct": DIRECT, **dict.fromkeys(INTERFACES, FRAMEWORK), PLAIN: BASELINE}


class Round:
    """Measures a cell when it is first asked for, so that those compared run close together."""

    def __init__(self):
        self.cells, self.floors = {}, {}

    def cell(self, name, interface, at_once):
        key = name, interface, at_once
        if key not in self.cells:
            run = name, at_once, ROLLOUTS[interface][name][at_once]
            self.cells[key] = (
                through(INTERFACES[interface], *run)
                if interface in INTERFACES
                else in_process("plain" if interface == PLAIN else "direct", *run)
            )
        return self.cells[key]

    def floor(self, name, interface, at_once):
        key = WORKLOADS[name].turns, interface, at_once
        if key not in self.floors:
            count = FRAMEWORK[name][at_once]
            self.floors[key] = through(INTERFACES[interface], name, at_once, count, floor=True)
        return self.floors[key]

    def best_plain(self, name):
        cells = (self.cell(name, PLAIN, at_once) for at_once in BASELINE[name])
        return max(cells, key=lambda cell: cell.steps_per_second)


def print_table(rounds, most_at_once):
    """A cell that several rounds measured is shown from the round with the middle rate."""
    heading(
        "Environment", "Interface", "At once", "Rollouts/s", "CPU ms/step", "p50 ms", "p99 ms",
        "Peak MB", "Floor rollouts/s", "Floor CPU ms/step",
    )  # fmt: skip
    for name in FRAMEWORK:
        for interface, rollouts in ROLLOUTS.items():
            for at_once in rollouts.get(name, ()):
                if at_once <= most_at_once:
                    _print_cell(rounds, (name, interface, at_once))


def _print_cell(rounds, key):
    name, interface, at_once = key
    measured = [each for each in rounds if key in each.cells] or rounds[-1:]
    measured.sort(key=lambda each: each.cell(*key).steps_per_second)
    middle = measured[(len(measured) - 1) // 2]
    cell, floor = middle.cell(*key), middle.floor(*key) if interface in INTERFACES else None
    row(
        name,
        interface,
        f"{at_once:,}",
        f"{cell.rollouts_per_second:,.1f}",
        *map(ms, (cell.cpu_per_step, cell.p50, cell.p99)),
        f"{cell.peak_mb:,.0f}",
        *((f"{floor.rollouts_per_second:,.1f}", ms(floor.cpu_per_step)) if floor else ("", "")),
    )


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def ms(seconds):
    return "" if seconds != seconds else f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f}"
