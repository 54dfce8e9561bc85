import re
from unittest.mock import Mock

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import linear_sum_assignment

from sightgym.geometry import checks
from sightgym.geometry.matching import best_pairing
from sightgym.geometry.predicates import PREDICATES, Predicate
from sightgym.geometry.rubric import Goal, Group, judge_drawing
from sightgym.geometry.shapes import Shape
from tests.helpers import make

TASKS = {task.id: task for task in make("geometry").tasks}
TYPES = {
    "r": "rectangle",
    "e": "ellipse",
    "d": "diamond",
    "a": "arrow",
    "l": "line",
    "f": "freedraw",
}

# For each task: a right answer unlike the reference, then near misses.
CASES = {
    "rectangle": ("r 0 0 50 50", "r 0 0 300 19", "d 0 0 300 200"),
    "square": ("r 0 0 90 100", "r 0 0 89 100", "r 0 0 15 15"),
    "circle": ("e 900 900 700 710", "e 0 0 200 170", "r 0 0 200 200"),
    "ellipse": ("e 0 0 80 80", "e 0 0 400 12", "f 0 0 400 200"),
    "diamond": ("d 0 0 50 400", "d 0 0 12 12", "r 0 0 200 200"),
    "arrow": ("a 500 500 10 20", "l 0 0 300 300", "a 0 0 12 12"),
    "line": ("l 0 0 0 20", "f 0 0 300 300", "a 0 0 300 300"),
    "horizontal_line": ("l 1000 87 0 0", "l 0 0 1000 88", "l 5 0 5 400"),
    "vertical_line": ("l 87 1000 0 0", "l 0 0 88 1000", "l 0 5 400 5"),
    "horizontal_arrow": ("a 900 10 100 50", "a 100 10 900 90", "l 0 5 400 5"),
    "vertical_arrow": ("a 10 900 50 100", "a 10 100 90 900", "l 5 0 5 400"),
    "2_circles": (
        "e 0 0 99 99; e 50 0 149 99",
        "e 0 0 99 99; e 3 3 102 102",
        "e 0 0 99 99; e 200 0 299 60",
    ),
    "3_rectangles": (
        "r 0 0 99 50; r 0 0 50 99; r 0 0 200 200",
        "r 0 0 99 50; r 0 0 99 50; r 0 0 200 200",
    ),
    "4_diamonds": (
        "d 0 0 50 50; d 60 0 110 90; d 0 99 50 150; d 0 0 300 300",
        "d 0 0 50 50; d 60 0 110 90; d 0 99 50 150; d 400 0 412 12",
    ),
    "2_squares": ("r 0 0 50 50; r 0 0 500 480", "r 0 0 50 50; r 0 0 500 400"),
    "3_lines": (
        "l 0 0 99 0; l 0 0 0 99; l 0 0 99 99",
        "l 0 0 99 0; l 99 0 0 0; l 0 0 99 99",
        "l 0 0 99 0; l 20 0 70 0; l 0 0 99 99",
    ),
    "rectangle_and_circle": ("e 0 0 99 99; r 0 0 99 99", "e 0 0 99 60; r 200 0 299 99"),
    "square_and_diamond": ("d 0 0 300 99; r 0 0 99 99", "d 0 0 99 99; r 200 0 299 60"),
    "circle_and_arrow": ("a 0 0 300 99; e 0 0 99 99", "l 0 0 300 99; e 0 0 99 99"),
    "ellipse_and_line": ("l 0 0 300 99; e 0 0 99 99", "a 0 0 300 99; e 0 0 99 50"),
    "rectangle_and_circle_and_diamond": (
        "d 0 0 99 50; e 0 0 99 99; r 0 0 99 99",
        "d 0 0 99 50; e 0 0 99 70; r 0 0 99 99",
    ),
    "circle_in_rectangle": (
        "r 0 0 300 100; e 0 0 100 100",
        "r 0 0 300 100; e 205 0 305 100",
        "e 0 0 300 300; r 100 100 200 200",
    ),
    "square_in_square": (
        "r 0 0 300 300; r 0 0 50 50",
        "r 0 0 300 300; r 2 2 298 298",
        "r 0 0 300 300; r 280 0 330 50",
    ),
    "square_in_circle": ("e 0 0 400 400; r 60 60 340 340", "e 0 0 400 400; r 30 30 370 370"),
    "diamond_in_square": ("r 0 0 300 300; d 0 0 300 300", "r 0 0 300 300; d 0 0 310 300"),
    "circle_in_diamond": (
        "d 0 0 400 400; e 60 60 340 340",
        "d 0 0 400 400; e 40 40 360 360",
        "d 0 0 400 400; e 5 5 65 65",
    ),
    "parallel_lines": (
        "l 0 0 300 300; l 400 300 100 10",
        "l 0 0 300 0; l 400 0 700 0",
        "l 0 0 300 0; l 0 99 300 130",
        "l 0 15 600 15; l 200 0 800 50",
    ),
    "perpendicular_lines": (
        "l 0 0 200 200; l 200 200 400 10",
        "l 0 0 300 0; l 150 30 150 300",
        "l 0 0 300 0; l 150 0 180 300",
    ),
    "triangle": (
        "l 0 0 300 0; l 5 300 0 5; l 0 300 305 5",
        "l 0 0 300 0; l 0 0 0 300; l 0 300 288 12",
        "l 0 0 600 0; l 0 0 300 20; l 300 20 600 0",
        "l 0 0 300 0; l 0 0 0 300; l 0 0 300 300",
    ),
    "three_parallel_lines": (
        "l 0 0 99 0; l 400 50 0 60; l 0 99 99 99",
        "l 0 0 99 0; l 200 0 400 0; l 0 99 99 99",
    ),
    "concentric_circles": (
        "e 0 0 400 400; e 155 155 255 255",
        "e 0 0 400 400; e 160 160 260 260",
        "e 0 0 400 400; e 1 1 399 399",
    ),
    "three_nested_squares": (
        "r 0 0 99 99; r 0 0 400 400; r 0 0 200 200",
        "r 0 0 400 400; r 10 10 99 99; r 200 200 299 299",
    ),
    "connected_boxes": (
        "e 300 200 400 300; a 50 50 350 250; r 0 0 99 99",
        "e 300 200 400 300; a 350 250 50 50; r 0 0 99 99",
        "e 0 200 100 300; a 350 50 50 250; r 300 0 399 99",
        "e 300 200 400 300; a 50 50 302 202; r 0 0 99 99",
    ),
    "two_circles_in_rectangle": (
        "r 0 0 200 400; e 0 0 99 99; e 0 200 200 400",
        "r 0 0 400 400; e 0 0 99 99; e 50 50 150 150",
    ),
    "triangle_in_circle": (
        "e 0 0 400 400; l 200 0 400 200; l 0 200 400 200; l 0 200 200 0",
        "e 0 0 400 400; l 20 20 380 20; l 380 20 200 380; l 200 380 20 20",
    ),
}


def shapes(text):
    drags = [part.split() for part in text.split(";")]
    return [
        Shape.dragged(TYPES[kind], (int(a), int(b)), (int(c), int(d))) for kind, a, b, c, d in drags
    ]


def test_the_published_categories_have_their_sizes():
    families = [task.family for task in TASKS.values()]
    assert [families.count(name) for name in dict.fromkeys(families)] == [7, 4, 5, 5, 5, 4, 5]


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_right_answers_score_and_near_misses_do_not(task):
    right, *near_misses = map(shapes, CASES[task.id])
    assert judge_drawing(task.goal, right).success
    assert judge_drawing(task.goal, task.solution).success
    for wrong in (
        *near_misses,
        right[1:],
        [*right, *shapes("l 900 900 990 990")],
        right + right[:1],
    ):
        verdict = judge_drawing(task.goal, wrong)
        assert not verdict.success and verdict.why and verdict.closeness < 1


@pytest.mark.parametrize("size", [(448, 448), (672, 672), (448, 1000), (4096, 2160)])
def test_the_reference_solutions_fit_any_screen(size):
    for task in make("geometry", screen_size=size).tasks:
        assert judge_drawing(task.goal, task.solution).success, task.id
        assert all(
            0 <= x <= size[0] and 0 <= y <= size[1]
            for shape in task.solution
            for x, y in shape.points
        )


def test_tolerance_moves_the_line_and_the_prompt_says_where():
    task = make("geometry", tolerance=0.15).tasks[1]
    assert "85%" in task.prompt
    assert judge_drawing(task.goal, shapes("r 0 0 85 100")).success
    assert not judge_drawing(task.goal, shapes("r 0 0 84 100")).success


@st.composite
def attempts(draw):
    """A right or nearly right drawing with its points nudged, so that both verdicts come up."""
    task = draw(st.sampled_from(list(TASKS.values())))
    nudge = st.integers(-4, 4)
    drawing = [
        shape.mapped(lambda point: (point[0] + draw(nudge), point[1] + draw(nudge)))
        for shape in shapes(draw(st.sampled_from(CASES[task.id])))
    ]
    assume(all(shape.narrowest >= 10 for shape in drawing))
    return task, drawing


def verdict(task, drawing):
    judged = judge_drawing(task.goal, drawing)
    return judged.success, pytest.approx(judged.closeness)


@given(attempts(), st.randoms())
def test_drawing_order_never_matters(attempt, rng):
    task, drawing = attempt
    assert verdict(task, rng.sample(drawing, len(drawing))) == verdict(task, drawing)


@given(attempts(), st.randoms())
def test_drag_direction_matters_only_for_a_named_arrow(attempt, rng):
    task, drawing = attempt
    assume(task.id != "connected_boxes")
    turned = [Shape.dragged(shape.type, *rng.sample(shape.points, 2)) for shape in drawing]
    assert verdict(task, turned) == verdict(task, drawing)


@given(attempts(), st.integers(0, 900), st.integers(0, 500))
def test_position_never_matters(attempt, dx, dy):
    task, drawing = attempt
    moved = [shape.mapped(lambda point: (point[0] + dx, point[1] + dy)) for shape in drawing]
    assert verdict(task, moved) == verdict(task, drawing)


def earned(task_id, text):
    return judge_drawing(TASKS[task_id].goal, shapes(text)).closeness


def test_an_unfinished_triangle_earns_nothing_and_a_nearly_closed_one_something():
    assert earned("triangle", "l 0 0 300 0; l 900 500 900 800") == 0
    assert 0.5 < earned("triangle", "l 0 0 300 0; l 0 0 0 300; l 0 300 300 32") < 0.8


@pytest.mark.parametrize(
    ("task_id", "text"),
    [
        ("circle_in_rectangle", "r 0 0 300 100"),
        ("parallel_lines", "l 0 0 300 0"),
        ("4_diamonds", "d 0 0 50 50; d 60 0 110 90; d 0 99 50 150"),
        ("connected_boxes", "e 300 200 400 300; r 0 0 99 99"),
    ],
)
def test_an_unchecked_relation_or_a_wrong_count_earns_nothing(task_id, text):
    assert earned(task_id, text) == 0


def test_a_shape_that_waits_for_no_other_earns_its_share():
    assert earned("rectangle_and_circle", "r 0 0 300 100") == pytest.approx(0.4)


@given(attempts(), st.randoms())
def test_finishing_a_drawing_never_lowers_its_reward(attempt, rng):
    task, drawing = attempt
    drawing = rng.sample(drawing, len(drawing))
    assume(sorted(shape.type for shape in drawing) == sorted(s.type for s in task.solution))
    rewards = [judge_drawing(task.goal, drawing[:n]).closeness for n in range(len(drawing) + 1)]
    assert rewards == sorted(rewards)


def test_nested_circles_do_not_touch():
    assert earned("two_circles_in_rectangle", "r 0 0 400 400; e 9 9 300 300; e 99 99 200 200") == 1


def test_prompts_ask_only_for_what_is_checked():
    assert not re.search("high|height", TASKS["horizontal_line"].prompt)
    assert "side by side" not in TASKS["parallel_lines"].prompt
    assert "differ" not in TASKS["rectangle_and_circle"].prompt


@given(st.integers(0, 7).flatmap(lambda n: arrays(int, (n, n), elements=st.integers(0, 9))))
def test_the_pairing_is_as_good_as_scipys(worth):
    columns = best_pairing(worth.tolist())
    assert sorted(columns) == list(range(len(worth)))
    best = worth[linear_sum_assignment(worth, maximize=True)].sum()
    assert sum(worth[row, column] for row, column in enumerate(columns)) == best


def test_twenty_distinct_lines_are_each_measured_once_against_each_place(monkeypatch):
    lines = [Shape.path([(30 * at, 0), (30 * at, 100)]) for at in range(20)]
    goal = Goal(
        groups=(Group(type="line"),) * 20,
        checks=tuple(checks.matches(at, line, limit=5) for at, line in enumerate(lines)),
    )
    measure = Mock(wraps=PREDICATES["matches"].measure)
    monkeypatch.setitem(PREDICATES, "matches", Predicate(measure, ""))
    assert judge_drawing(goal, lines[::-1]).success and measure.call_count == 400


def test_a_verdict_says_why_in_plain_words():
    def why(task_id, text):
        return judge_drawing(TASKS[task_id].goal, shapes(text)).why

    assert why("3_rectangles", "r 0 0 50 50; l 0 0 9 90") == (
        "wanted 3 rectangles; found 1 line and 1 rectangle"
    )
    assert (
        why("vertical_line", "l 0 0 90 90")
        == "shape 1 (line): it is 45.0 degrees off its direction"
    )
