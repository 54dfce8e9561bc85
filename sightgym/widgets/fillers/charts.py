"""Panels that are pictures."""

from itertools import accumulate, pairwise

from sightgym.widgets.content import words
from sightgym.widgets.controls import dot, grid
from sightgym.widgets.markup import Box, Child, Html, tag
from sightgym.widgets.scene import Scene


def _measure(scene: Scene) -> str:
    return scene.word("measures").format(scene.thing())


def bars(scene: Scene, room: Box) -> tuple[str, Child]:
    count = min(12, room.width // (3 * scene.look.text))
    columns = (
        tag("div", tag("b", style=f"height:{scene.rng.randint(15, 75)}%"), month[:3])
        for month in words("months")[:count]
    )
    return _measure(scene), tag(".bars", columns)


def trend(scene: Scene, room: Box) -> tuple[str, Child]:
    walk = list(accumulate(scene.rng.uniform(-1, 1.2) for _ in range(21)))
    low, spread = min(walk), max(walk) - min(walk)
    line = " ".join(f"{5 * at},{75 - 55 * (y - low) / spread:.0f}" for at, y in enumerate(walk))
    shapes = tag("polygon", points=f"0,100 {line} 100,100"), tag("polyline", points=line)
    chart = tag("svg.trend", shapes, viewBox="0 0 100 100", preserveAspectRatio="none")
    return _measure(scene), chart


def ring(scene: Scene, room: Box) -> tuple[str, Child]:
    names = scene.some(scene.product.statuses, min(4, room.height // scene.look.row))
    cuts = [0, *sorted(scene.some(range(10, 91, 8), len(names) - 1)), 100]
    tones = [scene.look.hue + 55 * at for at in range(len(names))]
    arcs = (
        tag(
            "circle",
            r=15.9,
            stroke_dasharray=f"0 {start} {end - start - 1} 100",
            style=f"--tone:{tone}",
        )
        for (start, end), tone in zip(pairwise(cuts), tones)
    )
    legend = (tag(".line", dot(tone), name) for name, tone in zip(names, tones))
    return "By status", tag(".ring", tag("svg", arcs, viewBox="-20 -20 40 40"), tag("div", legend))


def heat(scene: Scene, room: Box) -> tuple[str, Child]:
    side = max(scene.look.row - 6, room.width // 14)
    columns, rows = room.width // side, min(7, room.height // side)
    cells = (tag(f"b.heat{scene.rng.randrange(4)}") for _ in range(columns * rows))
    return "Busy hours", grid(cells, columns, side, "squares")


def swatches(scene: Scene, room: Box) -> tuple[str, Child]:
    side = max(scene.look.row, room.width // 12)
    columns, rows = room.width // side, min(5, room.height // side)
    cells = (
        tag("b", style=f"background:oklch({0.85 - row / 10:.2f} 0.12 {360 * at // columns})")
        for row in range(rows)
        for at in range(columns)
    )
    return "Palette", grid(cells, columns, side, "squares")


def shares(scene: Scene, room: Box) -> tuple[str, Child]:
    heading, *names = scene.product.group

    def share(name: str) -> Html:
        meter = tag(".meter", tag("b", style=f"width:{scene.rng.randint(8, 95)}%"))
        return tag(".line", tag("span.third", name), meter)

    return f"By {heading.lower()}", map(share, names[: room.height // scene.look.row])
