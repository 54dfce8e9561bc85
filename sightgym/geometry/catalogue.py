"""What each of the 35 standard tasks asks for, with a reference solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from sightgym.core.wording import joined_by_and
from sightgym.geometry import checks
from sightgym.geometry.predicates import Check

STANDARD_SCREEN = (1920, 1080)  # solutions are written for it, and scaled to any other
MEETING = 10  # px between points that count as one
OVERHANG = 2  # px by which an inner shape may stick out
DEGREES = 5  # by which an angle may be off
FLATTEST = 10  # degrees in a triangle's sharpest angle

Drag = tuple[int, int, int, int]


@dataclass(frozen=True)
class Want:
    """Interchangeable shapes of one kind, each with the reference solution's drag."""

    kind: str
    drags: tuple[Drag, ...]
    together: tuple[Check, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """What a standard task is made from, for any screen and tolerance."""

    id: str
    prompt: str
    wants: Sequence[Want]
    checks: Sequence[Check] = ()


def want(kind: str, *drags: Drag, together: Sequence[Check] = ()) -> Want:
    return Want(kind, drags, tuple(together))


def box(width: int, height: int | None = None, x: int = 960, y: int = 540) -> Drag:
    across, down = width // 2, (height or width) // 2
    return x - across, y - down, x + across, y + down


def row(kind: str, count: int, height: int = 240) -> Want:
    return want(kind, *(box(240, height, x=960 + 170 * (2 * i + 1 - count)) for i in range(count)))


def within(inner: int, outer: int) -> Check:
    return checks.inside(inner, outer, limit=OVERHANG, fade=60)


def runs(group: int, degrees: int) -> Check:
    return checks.runs_at(group, value=degrees, limit=DEGREES)


def parallel(group: int) -> list[Check]:
    return [
        checks.at_angle(group, group, value=0, limit=DEGREES),
        checks.side_by_side(group, group, value=MEETING, limit=0),
    ]


def triangle(*drags: Drag) -> Want:
    closed = checks.closed_loop(limit=MEETING, fade=100)
    open_angles = checks.not_flat(value=FLATTEST, limit=0)
    return want("line", *drags, together=[closed, open_angles])


LEFT, RIGHT = box(300, x=700), box(300, x=1220)
ACROSS, DOWN, SLANT = (660, 540, 1260, 540), (960, 290, 960, 790), (700, 700, 1200, 400)
CORNERS = ((760, 700, 1160, 700), (1160, 700, 960, 360), (960, 360, 760, 700))
CENTRED = [checks.concentric(0, 1, limit=MEETING), within(0, 1)]
INSIDE = "An inner shape may stick out of the outer one's outline by at most {overhang}."
ANGLES = f"Angles may be {DEGREES} degrees off."
PARALLEL = (
    f"{ANGLES} The lines must stay at least {{meeting}} apart, and the middle of each must be "
    "that far from any other even if the other were extended."
)
TRIANGLE = (
    "The lines' ends must meet within {meeting}, and each of the triangle's angles must be "
    f"from {FLATTEST} to {180 - FLATTEST} degrees."
)
CENTRES = f"Their centres must be within {{meeting}} of each other. {INSIDE}"


def with_article(kind: str) -> str:
    return f"{'an' if kind[0] in 'ae' else 'a'} {kind}"


def basic(kind: str, drag: Drag) -> Recipe:
    return Recipe(kind, f"Draw {with_article(kind)}.", [want(kind, drag)])


def oriented(direction: str, kind: str) -> Recipe:
    drag, degrees = (ACROSS, 0) if direction == "horizontal" else (DOWN, 90)
    prompt = f"Draw a {direction} {kind}. {ANGLES}"
    return Recipe(f"{direction}_{kind}", prompt, [want(kind, drag)], [runs(0, degrees)])


def several(count: int, kind: str, height: int = 240) -> Recipe:
    return Recipe(f"{count}_{kind}s", f"Draw {count} {kind}s.", [row(kind, count, height)])


def different(*wants: Want) -> Recipe:
    shapes = joined_by_and(f"one {each.kind}" for each in wants)
    name = "_and_".join(each.kind for each in wants)
    return Recipe(name, f"Draw {shapes}.", wants)


def contained(inner: str, outer: str, outer_drag: Drag) -> Recipe:
    return Recipe(
        f"{inner}_in_{outer}",
        f"Draw a {inner} inside {'another' if inner == outer else 'a'} {outer}. {INSIDE}",
        [want(inner, box(200)), want(outer, outer_drag)],
        [within(0, 1)],
    )


CATEGORIES: dict[tuple[str, str], list[Recipe]] = {
    ("basic_shapes", "easy"): [
        basic("rectangle", box(500, 300)),
        basic("square", box(400)),
        basic("circle", box(400)),
        basic("ellipse", box(500, 300)),
        basic("diamond", box(400)),
        basic("arrow", SLANT),
        basic("line", SLANT),
    ],
    ("line_orientations", "easy"): [
        oriented(direction, kind)
        for kind in ("line", "arrow")
        for direction in ("horizontal", "vertical")
    ],
    ("several_alike", "medium"): [
        several(2, "circle"),
        several(3, "rectangle", height=160),
        several(4, "diamond"),
        several(2, "square"),
        several(3, "line"),
    ],
    ("several_different", "medium"): [
        different(want("rectangle", box(400, 240, x=700)), want("circle", RIGHT)),
        different(want("square", LEFT), want("diamond", RIGHT)),
        different(want("circle", LEFT), want("arrow", RIGHT)),
        different(want("ellipse", box(400, 240, x=700)), want("line", RIGHT)),
        different(
            want("rectangle", box(300, 200, x=560)),
            want("circle", box(260)),
            want("diamond", box(260, x=1340)),
        ),
    ],
    ("containment", "hard"): [
        contained("circle", "rectangle", box(640, 400)),
        contained("square", "square", box(480)),
        contained("square", "circle", box(480)),
        contained("diamond", "square", box(400)),
        contained("circle", "diamond", box(520)),
    ],
    ("lines_and_angles", "hard"): [
        Recipe(
            "parallel_lines",
            f"Draw two parallel lines. {PARALLEL}",
            [want("line", (660, 440, 1260, 440), (660, 640, 1260, 640))],
            parallel(0),
        ),
        Recipe(
            "perpendicular_lines",
            f"Draw two perpendicular lines that cross or meet (within {{meeting}}). {ANGLES}",
            [want("line", ACROSS, DOWN)],
            [checks.at_angle(0, 0, value=90, limit=DEGREES), checks.touching(0, 0, limit=MEETING)],
        ),
        Recipe("triangle", f"Draw a triangle from three lines. {TRIANGLE}", [triangle(*CORNERS)]),
        Recipe(
            "three_parallel_lines",
            f"Draw three parallel lines. {PARALLEL}",
            [want("line", *((x, 290, x, 790) for x in (760, 960, 1160)))],
            parallel(0),
        ),
    ],
    ("compositions", "hard"): [
        Recipe(
            "concentric_circles",
            f"Draw two concentric circles, one inside the other. {CENTRES}",
            [want("circle", box(240)), want("circle", box(480))],
            CENTRED,
        ),
        Recipe(
            "three_nested_squares",
            f"Draw three nested squares, each inside the next. {INSIDE}",
            [want("square", box(side)) for side in (200, 400, 600)],
            [within(0, 1), within(1, 2)],
        ),
        Recipe(
            "connected_boxes",
            "Draw a rectangle, a circle wholly to its right, and an arrow from the rectangle to "
            "the circle. The arrow's tail must be in the rectangle and its tip in the circle, or "
            "at most {meeting} outside.",
            [
                want("arrow", (850, 540, 1070, 540)),
                want("rectangle", box(300, 200, x=700)),
                want("circle", RIGHT),
            ],
            [checks.points_from_to(0, 1, 2, limit=MEETING), checks.left_of(1, 2, limit=0)],
        ),
        Recipe(
            "two_circles_in_rectangle",
            f"Draw a rectangle with two circles inside it that do not touch each other. {INSIDE}",
            [want("circle", LEFT, RIGHT), want("rectangle", box(1000, 500))],
            [within(0, 1), checks.outlines_apart(0, 0, limit=0)],
        ),
        Recipe(
            "triangle_in_circle",
            f"Draw a circle, and a triangle of three lines inside it. {TRIANGLE} {INSIDE}",
            [triangle(*CORNERS), want("circle", box(640))],
            [within(0, 1)],
        ),
    ],
}
