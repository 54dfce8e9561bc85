"""Ways of answering that several families share: their checks, and the words that state them."""

import math
from collections.abc import Callable, Sequence

from sightgym.geometry import checks
from sightgym.geometry.predicates import Check
from sightgym.geometry.scene import Scene
from sightgym.geometry.shapes import Shape

TALLY_SPACING = 40


def in_place(scene: Scene, answer: Sequence[Shape]) -> list[Check]:
    return [checks.matches(at, shape, limit=scene.tolerance) for at, shape in enumerate(answer)]


def each_end(scene: Scene) -> str:
    return f"Use the line tool; each end must be {scene.within} of the right place."


def each_edge(scene: Scene, subject: str = "Its") -> str:
    return f"{subject} left, top, right and bottom must each be {scene.within} of the right place."


def tally(scene: Scene, frame: Shape) -> tuple[Callable[[int], list[Shape]], list[Check], str]:
    """A number, given as that many circles in a frame: its drawing, its checks and their words."""
    spacing, size = scene.px(TALLY_SPACING), scene.px(TALLY_SPACING * 0.6)
    (left, top), columns = frame.start, math.floor(frame.sides[0] / spacing)

    def circles(number: int) -> list[Shape]:
        places = (divmod(at, columns) for at in range(number))
        centres = ((left + (x + 0.5) * spacing, top + (y + 0.5) * spacing) for y, x in places)
        return [Shape.around("ellipse", centre, size, size) for centre in centres]

    rules = [checks.inside(0, frame, limit=scene.tolerance), checks.outlines_apart(0, 0, limit=0)]
    terms = (
        "Any ellipse will do. Your circles must not touch each other, and may "
        f"stick out of the frame by at most {scene.screen.length(scene.tolerance)}."
    )
    return circles, rules, terms
