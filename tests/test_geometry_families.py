"""Generated geometry: no clue outside the picture, and no pay for a wrong method."""

import math
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sightgym.errors import UsageError
from sightgym.geometry import Shape, family
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.shapes import heading, towards
from tests.geometry_puzzles import OURS, puzzle
from tests.helpers import make

EVERY_KIND = [(name, level) for name, each in OURS.items() for level in each.difficulties]


def puzzles(name, level, count):
    return [puzzle(name, level, index) for index in range(count)]


def success_rate(name, level, count, method):
    made = puzzles(name, level, count)
    return sum(judge_drawing(each.task.goal, method(each)).success for each in made) / count


@pytest.mark.parametrize(("name", "level"), EVERY_KIND)
def test_the_budget_and_the_closing_words_are_the_same_whatever_the_answer(name, level):
    tasks = [each.task for each in puzzles(name, level, 8)]
    assert len({(task.budget, task.prompt.partition("\n")[2]) for task in tasks}) == 1


@pytest.mark.parametrize(("name", "level"), EVERY_KIND)
def test_every_family_declares_tempting_methods_and_they_mostly_fail(name, level):
    passed = defaultdict(list)
    for each in puzzles(name, level, 8):
        assert each.draft.tempting
        for method, drawing in each.draft.tempting.items():
            passed[method].append(judge_drawing(each.task.goal, drawing).success)
    assert [method for method, results in passed.items() if sum(results) > 5] == []


def test_no_count_is_common():
    counts = Counter(len(each.task.solution) for each in puzzles("count", "hard", 200))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6] and max(counts.values()) < 50


def test_a_wrong_count_earns_nothing_and_nested_rings_do_not_touch():
    task = next(each.task for each in puzzles("count", "hard", 20) if len(each.task.solution) == 3)
    centre = task.given[0].centre
    rings = [Shape.around("ellipse", centre, size, size) for size in (20, 50, 80, 110)]
    earned = [judge_drawing(task.goal, rings[:count]).closeness for count in range(5)]
    assert earned == [0, 0, 0, 1, 0]
    crossing = Shape.around("ellipse", centre, 120, 12)
    assert not judge_drawing(task.goal, [*rings[:2], crossing]).success


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_aiming_between_the_ends_never_bisects(level):
    def between_the_ends(made):
        first, corner, second = made.draft.picked[0].shape.points
        aim = heading(corner, Shape.path([first, second]).centre)
        return [Shape.path([corner, towards(corner, aim, 100)])]

    assert success_rate("bisect", level, 60, between_the_ends) == 0


def test_neither_the_box_nor_any_fixed_diameter_inscribes():
    def boxed(made):
        polygon = made.draft.picked[0].shape
        return [Shape.around("ellipse", polygon.centre, *polygon.sides)]

    def fixed(size):
        return lambda made: [Shape.around("ellipse", made.task.solution[0].centre, size, size)]

    assert success_rate("inscribe", "hard", 200, boxed) == 0
    assert max(success_rate("inscribe", "hard", 200, fixed(d)) for d in range(50, 180, 10)) < 0.3


@pytest.mark.parametrize("name", ["copy", "mirror"])
def test_a_prompt_speaks_of_arrows_only_for_an_arrow(name):
    for each in puzzles(name, "hard", 30):
        spoken = bool(re.search("arrow|tail", each.task.prompt))
        assert spoken == (each.task.solution[0].type == "arrow")


@pytest.mark.parametrize(("name", "level"), EVERY_KIND)
def test_no_prompt_points_the_way_or_uses_words_that_misled(name, level):
    pointing = "to the (left|right)|(up|down)wards"
    misleading = "each on its own|tail on the first|outlines only|its other side"
    for each in puzzles(name, level, 8):
        assert not re.search(f"{pointing}|{misleading}", each.task.prompt)


def test_mirrors_copies_and_patterns_vary():
    slopes = Counter(
        round(each.task.given[0].heading % 180 / 45) % 4 for each in puzzles("mirror", "hard", 60)
    )
    assert len(slopes) == 4 and max(slopes.values()) < 30
    assert len({each.task.solution[0].sides for each in puzzles("copy", "hard", 30)}) > 25

    def motif(made):
        colour = made.draft.picked[0].shape.colour
        _dot, *kinds = (shape.type for shape in made.task.given if shape.colour == colour)
        return tuple(kinds.index(kind) for kind in kinds[:4])

    assert len({motif(each) for each in puzzles("pattern", "hard", 30)}) >= 4


@given(st.sampled_from(EVERY_KIND), st.integers(0, 7), st.randoms())
def test_each_wanted_shape_that_is_added_never_lowers_the_reward(kind, index, rng):
    task = puzzle(*kind, index).task
    slip = rng.choice((0, 5, 12, 40))
    drawing = [
        shape.mapped(lambda at: (at[0] + rng.randint(0, slip), at[1] + rng.randint(0, slip)))
        for shape in rng.sample(task.solution, len(task.solution))
    ]
    earned = [judge_drawing(task.goal, drawing[:n]).closeness for n in range(len(drawing) + 1)]
    assert earned[0] == 0 and earned == sorted(earned)


PLUGIN = """
from sightgym.geometry import Draft, Scene, Shape, checks, family

@family
def stroke(scene: Scene) -> Draft:
    line = Shape.path([scene.place(10, 10), scene.place(10, 10)])
    scene.add(line, "red", "line")
    return Draft("Trace it.", [], [], lambda: [line], [checks.matches(0, line, limit=5)])
"""
USE_THE_PLUGIN = """
import sightgym
def tasks(**more):
    return sightgym.make("excaligym-geometry", tasks="generated", num_examples=60, **more).tasks
assert tasks(families="stroke")[0].prompt.startswith("Trace it.")
print(*(task.id for task in tasks()))
"""


def test_an_installed_family_is_found_and_played_only_when_named(tmp_path):
    (tmp_path / "strokes.py").write_text(PLUGIN)
    (record := tmp_path / "strokes-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: strokes\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[sightgym.families]\nstroke = strokes:stroke\n")
    settings = os.environ | {"PYTHONPATH": str(tmp_path)}
    ids = subprocess.check_output([sys.executable, "-c", USE_THE_PLUGIN], env=settings, text=True)
    assert ids.split() == [task.id for task in make("generated geometry", num_examples=60).tasks]


def test_a_family_cannot_take_the_name_of_another():
    with pytest.raises(UsageError, match="already a geometry family named 'mirror'"):

        @family
        def mirror(scene): ...


def test_the_true_patch_is_no_more_central_than_its_near_copies():
    def most_central(made):
        copies = [item.shape for item in made.draft.among[0]]
        middle = np.mean([copy.centre for copy in copies], axis=0)
        return [min(copies, key=lambda copy: math.dist(copy.centre, middle))]

    assert success_rate("find_patch", "medium", 800, most_central) < 0.29
