"""The families that are hard to see: their answers are in the picture, and they are fair."""

import math
from itertools import combinations, pairwise, product
from random import Random

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage, signal

from sightgym import UsageError
from sightgym.geometry import Shape
from sightgym.geometry.canvas import skeleton
from sightgym.geometry.families import windings
from sightgym.geometry.families.grids import even_tree, explore, grow, strokes
from sightgym.geometry.registry import families
from sightgym.geometry.rubric import judge_drawing
from sightgym.geometry.shapes import angle_between, heading
from tests.helpers import make, pixels
from tests.pixel_solvers import SOLVERS, blue, count_loops


def tasks(name, level, count):
    return make("generated geometry", families=name, difficulty=level, num_examples=count).tasks


async def pictured(name, level, count):
    environment = make("generated geometry", families=name, difficulty=level)
    for index in range(count):
        episode = await environment.start(index)
        yield episode.task, pixels(await episode.picture())


@pytest.mark.parametrize("rank", [0, -1], ids=["easiest", "hardest"])
@pytest.mark.parametrize("solver", SOLVERS)
async def test_a_second_method_finds_the_same_answer_in_the_pixels(solver, rank):
    level = families()[solver.__name__].difficulties[rank]
    async for task, picture in pictured(solver.__name__, level, 3):
        assert judge_drawing(task.goal, solver(picture)).why == "", task.id


async def test_loops_that_do_not_cross_are_as_many_as_the_pieces_of_ink():
    async for task, picture in pictured("count_loops", "hard", 3):
        assert judge_drawing(task.goal, count_loops(picture)).why == ""


def test_tangled_loops_are_closed_long_and_as_many_as_the_answer():
    for task in tasks("count_loops", "expert", 6):
        loops = [shape for shape in task.given if shape.curved]
        assert len(loops) == len(task.solution)
        assert all(loop.start == loop.end and loop.outline.length > 200 for loop in loops)


def test_stirring_keeps_one_outline_and_hides_the_lattice():
    on_the_lattice = []
    for rng in map(Random, range(8)):
        cells = windings.stirred(rng, windings.thickened(even_tree(rng, 21)), 41)
        assert len(list(windings.outlines(cells))) == 1
        on_the_lattice += [cell in cells for cell in product(range(8, 34, 2), repeat=2)]
    assert 0.4 < np.mean(on_the_lattice) < 0.6


async def test_two_pictures_differ_at_the_marks_and_nowhere_else():
    async for task, picture in pictured("spot_difference", "expert", 3):
        solid, dashed = task.given[:2]
        first, second = (
            blue(picture)[top + 3 : bottom - 3, left + 3 : right - 3]
            for left, top, right, bottom in (solid.bounds, dashed.bounds)
        )
        ys, xs = np.nonzero(np.abs(first - second) > 0.5)
        changed = np.column_stack([xs, ys]) + dashed.start + 3
        apart = np.abs(changed[:, None] - [mark.centre for mark in task.solution]).max(axis=2)
        assert apart.min(axis=1).max() <= 11 and (apart <= 9).sum(axis=0).min() > 30


@pytest.mark.parametrize("level", ["hard", "expert"])
async def test_a_patch_is_most_like_the_pixels_of_its_answer(level):
    async for task, picture in pictured("find_patch", level, 8):
        # Blurred, since each copy's points are rounded to pixels in their own way.
        ink = ndimage.gaussian_filter(blue(picture), 1.5)
        left, top, right, bottom = task.given[0].bounds
        patch = ink[top + 6 : bottom - 6, left + 6 : right - 6].copy()
        ink[top:bottom, left:right] = 0
        # Least squared difference: a plain correlation favours whichever place has most ink.
        weight = signal.correlate(ink**2, np.ones_like(patch), mode="valid")
        likeness = 2 * signal.correlate(ink, patch, mode="valid") - weight
        y, x = np.unravel_index(likeness.argmax(), likeness.shape)
        assert math.dist(np.add((x, y), len(patch) / 2), task.solution[0].centre) <= 2


@pytest.mark.parametrize(("level", "covers"), [("easy", 0), ("hard", 1), ("expert", 3)])
def test_sticks_cross_clearly_and_the_marks_follow_from_the_order_of_painting(level, covers):
    for task in tasks("sticks", level, 6):
        sticks = [shape for shape in task.given if shape.type == "path"]
        above, crossings = dict.fromkeys(sticks, 0), []
        for lower, upper in combinations(sticks, 2):
            if overlap := lower.region.intersection(upper.region):
                above[lower] += 1
                assert lower.fill != upper.fill
                crossings.append(overlap.centroid)
                slopes = (Shape.path(stick.points[:2]).heading for stick in (lower, upper))
                assert angle_between(*slopes, 180) > 32
                assert len(lower.region.difference(upper.region).geoms) == 2
            else:
                assert lower.region.distance(upper.region) > 4
        assert min(one.distance(other) for one, other in combinations(crossings, 2)) > 16
        marked = shapely.MultiPoint([mark.centre for mark in task.solution])
        assert all(stick.region.intersects(marked) == (above[stick] == covers) for stick in sticks)


def test_a_hard_curve_stays_ten_pixels_from_itself():
    for task in tasks("inside_curve", "hard", 3):
        curves = [shape.outline for shape in task.given if shape.curved]
        bands = shapely.get_parts(shapely.MultiLineString(curves).buffer(5))
        assert [len(band.interiors) for band in bands] == [1] * len(curves)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_loop_starts_on_a_straight_stretch_so_that_no_kink_can_be_counted(level):
    for task in tasks("count_loops", level, 5):
        for points in (shape.points for shape in task.given if shape.curved):
            assert angle_between(heading(*points[-2:]), heading(*points[:2])) < 12


def test_expert_is_for_the_families_that_have_it_and_has_nothing_finer_than_two_pixels():
    environment = make("generated geometry", difficulty="expert", screen_size=(448, 448))
    chosen = list(environment.tasks[:18])
    assert len({task.family for task in chosen}) == 8
    assert min(skeleton(shape)["strokeWidth"] for task in chosen for shape in task.given) >= 2
    with pytest.raises(UsageError, match="bisect has no expert tasks"):
        tasks("bisect", "expert", 1)


def test_a_maze_pays_for_progress_up_to_the_first_wall_from_either_end():
    for task in tasks("maze", "medium", 5):
        (route,) = task.solution
        for points in (route.points, route.points[::-1]):
            parts = [Shape.path(points[:n]) for n in range(3, len(points) + 1)]
            earned = [judge_drawing(task.goal, [part]).closeness for part in parts]
            assert earned[0] > 0 and earned == sorted(earned) and earned[-2] < 0.8 < earned[-1]
            # Leaping over the walls to the other dot gets no further.
            leap = Shape.path([*points[:3], (0, 0), points[-1]])
            assert earned[0] <= judge_drawing(task.goal, [leap]).closeness <= earned[1]


def test_marking_one_right_dot_twice_does_not_stand_in_for_another():
    task = tasks("inside_curve", "medium", 1)[0]
    first, _, *others = task.solution
    assert not judge_drawing(task.goal, [first, first, *others]).success


def test_a_loop_may_be_traced_from_any_corner_but_only_whole():
    for task in tasks("find_loop", "easy", 5):
        corners = task.solution[0].points[:-1]
        turned = (corners[2:] + corners[:3])[::-1]
        assert judge_drawing(task.goal, [Shape.path(turned)]).success
        assert not judge_drawing(task.goal, [Shape.path(turned[:-1])]).success


@given(st.randoms(use_true_random=True), st.integers(2, 9), st.integers(1, 4))
def test_trees_fill_their_square_with_no_loop_and_strokes_draw_every_link(rng, side, trees):
    links = even_tree(rng, side) if trees == 1 and side % 2 else grow(rng, side, trees)
    pairs = [(one, other) for one in links for other in links[one] if one < other]
    assert len({frozenset(explore(links, cell)) for cell in links}) == trees
    assert (len(links), len(pairs)) == (side**2, side**2 - trees)
    drawn = shapely.MultiLineString(list(strokes(pairs)))
    assert not pairs or drawn.equals(shapely.MultiLineString(pairs))


def test_a_ray_meets_the_walls_and_leaves_each_at_the_angle_that_it_came():
    for task in tasks("bounce", "hard", 5):
        room, (ray,) = task.given[0], task.solution
        walls = [Shape.path(ends) for ends in pairwise(room.points)]
        assert room.outline.distance(shapely.Point(ray.end)) < 1
        for before, hit, after in zip(ray.points, ray.points[1:], ray.points[2:]):
            wall = min(walls, key=lambda wall: wall.region.distance(shapely.Point(hit)))
            assert wall.region.distance(shapely.Point(hit)) < 1
            # Seen in the mirror, the ray runs straight on.
            assert abs(Shape.path([before, wall.reflect(after)]).offset(hit)) < 2.5
