"""See what lies on top of what."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sightgym.geometry.draft import Draft, require
from sightgym.geometry.families.answers import marked_dots, marks
from sightgym.geometry.registry import family
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape, Vector, towards

FILLS = ("#ffe066", "#b2f2bb", "#a5d8ff", "#eebefa", "#ffc078", "#dee2e6", "#63e6be", "#ffc9c9")
FLATTEST_CROSSING = 33  # degrees
CROSSING_GAP = 2.4  # stick widths between two crossings on one stick
END_GAP = 1.7  # stick widths from a stick's end to the middle of any other
SPARES = 300  # candidates for each stick of the pile

Complex = NDArray[np.complex128]


def _pile(scene: Scene, total: int, width: int) -> tuple[list[Shape], list[tuple[int, int]]]:
    """The sticks' centre lines, and the pairs that cross.

    Each stick that is laid strikes out the candidates that would be hard to read beside it.
    Points are complex numbers, so that dividing by a stick's direction lays it along the real axis.
    """
    noise = np.random.default_rng(scene.rng.getrandbits(64))
    turn, size, across, down = noise.random((4, SPARES * total))
    direction, length = np.exp(2j * math.pi * turn), scene.px(220) * (1 + size)
    reach = direction * length
    room_x = scene.screen.width - 2 * scene.px(22) - abs(reach.real)
    room_y = scene.screen.height - 2 * scene.px(22) - abs(reach.imag)
    middle = complex(*scene.screen.size) / 2 + (across - 0.5) * room_x + 1j * (down - 0.5) * room_y
    ends: Complex = np.array([middle - reach / 2, middle + reach / 2])

    def too_near(points: Complex, lengths: NDArray[np.float64]) -> NDArray[np.bool_]:
        return np.asarray(
            (abs(points - points.real.clip(0, lengths)) < END_GAP * width).any(axis=0)
        )

    usable, crossed = np.ones(len(length), bool), np.zeros(len(length), int)
    laid: list[int] = []
    pairs: list[tuple[int, int]] = []
    on_laid: list[NDArray[np.float64]] = []  # how far along each laid stick a candidate crosses it
    on_candidate: list[NDArray[np.float64]] = []  # and how far along the candidate that is
    gap, compared = CROSSING_GAP * width, scene.by_level(8, 8, 8, 60)
    while len(laid) < total:
        choices = np.flatnonzero(usable & (crossed >= min(len(laid), 1)))[:compared]
        require(len(choices))
        new = int(choices[crossed[choices].argmax()])
        theirs = (ends - ends[0, new]) / direction[new]  # each candidate, seen from the new stick
        ours = (ends[:, [new]] - ends[0]) / direction  # the new stick, seen from each candidate
        crosses = (theirs.imag.prod(axis=0) < 0) & (ours.imag.prod(axis=0) < 0)
        slant = np.where(crosses, (direction / direction[new]).imag, np.nan)
        here, there = ours[0].imag / slant, -theirs[0].imag / slant
        usable &= ~(too_near(theirs, length[[new]]) | too_near(ours, length))
        usable &= ~(abs(slant) < math.sin(math.radians(FLATTEST_CROSSING)))
        usable &= abs(theirs[0]) > 4 * scene.tolerance + 2 * width  # the dots
        for at, (on_old, on_other) in enumerate(zip(on_laid, on_candidate)):
            usable &= ~(abs(there - on_other) < gap)
            if not math.isnan(on_old[new]):
                pairs.append((len(laid), at))
                usable &= ~((abs(on_old - on_old[new]) < gap) | (abs(here - on_other[new]) < gap))
        laid.append(new)
        on_laid.append(here)
        on_candidate.append(there)
        crossed += crosses
    return [Shape.path((end.real, end.imag) for end in ends[:, at].tolist()) for at in laid], pairs


def _outline(stick: Shape, width: int, fill: str) -> Shape:
    tail, tip = stick.points
    corners = [
        towards(end, stick.heading + 90, side * width / 2)
        for end, side in ((tail, 1), (tip, 1), (tip, -1), (tail, -1), (tail, 1))
    ]
    return Shape.path(corners).model_copy(update={"fill": fill, "stroke": 2})


@family(expert=True)
def sticks(scene: Scene) -> Draft:
    total, width = scene.by_level(4, 8, 14, 30), scene.px(scene.by_level(18, 14, 11, 10))
    covers = scene.by_level(0, 1, 1, 3)
    wanted = scene.steady.randint(*scene.by_level((1, 2), (1, 4), (2, 5), (3, 8)))
    pile, pairs = _pile(scene, total, width)
    for _ in range(50):
        height = scene.rng.sample(range(total), total)
        above, below = [0] * total, [0] * total
        for pair in pairs:
            lower, upper = sorted(pair, key=height.__getitem__)
            above[lower] += 1
            below[upper] += 1
        if above.count(covers) == wanted:
            break
    require(above.count(covers) == wanted)
    fills: list[str] = []
    for at in range(total):  # sticks that cross differ in colour
        crossed = [fills[earlier] for later, earlier in pairs if later == at]
        require(unused := [fill for fill in FILLS if fill not in crossed])
        fills.append(scene.rng.choice(unused))
    for at in sorted(range(total), key=height.__getitem__):
        scene.add(_outline(pile[at], width, fills[at]), "blue", "stick")

    dots = [towards(stick.start, stick.heading, 0.7 * width) for stick in pile]

    def having(counts: Sequence[int]) -> list[Vector]:
        return [dot for dot, count in zip(dots, counts) if count == covers]

    lying = scene.by_level(
        "has no other stick lying on it",
        "passes under exactly one other stick",
        "passes under exactly one other stick",
        "passes under exactly three other sticks",
    )
    request = (
        "The sticks lie in a pile, and each has a red dot at one end. Where two cross, the upper "
        f"one hides the lower. Mark the dot of every stick that {lying}."
    )
    tempting = {
        "over in place of under": marks(scene, having(below)),
        "counting every crossing": marks(scene, having([a + b for a, b in zip(above, below)])),
    }
    right = having(above)
    wrong = [dot for dot in dots if dot not in right]
    return marked_dots(scene, request, right, wrong, tempting)
