"""The audit finds families that can be solved the wrong way, and ours keep the manual's bounds."""

from dataclasses import replace

import pytest

from benchmarks.geometry import shortcuts
from sightgym.audit.learner import predictions
from sightgym.audit.run import ALL, LEAK_BEYOND_LUCK, audit
from sightgym.geometry import Draft, Shape, checks, family, registry, rubric
from sightgym.geometry.environment import Geometry
from sightgym.geometry.families.answers import in_place, tally
from sightgym.geometry.shapes import heading, towards
from tests.helpers import make
from tests.lessons import text_lesson


def loose_count(scene):
    """Its budget allows for the answer, and so tells it."""
    circles, rules, terms = tally(scene, scene.frame(170, 130))
    number = scene.rng.randint(1, 5)
    for _ in range(number):
        scene.scatter("green", "square", 28, gap=12)
    prompt = f"Draw one circle in the frame for each green square. {terms}"
    return Draft(prompt, [], [], lambda: circles(number), rules, up_to=number)


def loose_bisect(scene):
    """Its arms are nearly equal."""
    corner, turn = scene.place(300, 300), scene.rng.uniform(0, 360)
    opening = scene.rng.uniform(40, 115)
    ends = [towards(corner, turn + way * opening / 2, scene.between(80, 150)) for way in (-1, 1)]
    scene.add(Shape.path([ends[0], corner, ends[1]]), "red", "angle")
    ray, guess = (
        Shape.path([corner, towards(corner, degrees, 120)])
        for degrees in (turn, heading(corner, Shape.path(ends).centre))
    )
    rules = [checks.starts_at(0, ray, limit=8), checks.heads_along(0, ray, limit=4)]
    tempting = {"midway between the arms' ends": [guess]}
    return Draft("Bisect the angle.", [], [], lambda: [ray], rules, tempting)


def loose_inscribe(scene):
    """Its polygons are regular, and of much the same size."""
    kind = scene.rng.choice(("square", "diamond", "triangle", "hexagon"))
    polygon = scene.scatter("red", kind, scene.between(78, 98), gap=10, filled=False).shape
    centre, size = (
        polygon.region.centroid.coords[0],
        4 * polygon.region.area / polygon.region.length,
    )
    answer = [Shape.around("ellipse", centre, size, size)]
    tempting = {
        "the ellipse of its box": [Shape.around("ellipse", polygon.centre, *polygon.sides)],
        "one fixed diameter": [Shape.around("ellipse", centre, 68, 68)],
    }
    return Draft("Inscribe a circle.", [], [], lambda: answer, in_place(scene, answer), tempting)


@pytest.fixture
def hard(monkeypatch):
    """Makes the hard tasks of one of our families, or of a loose one."""
    monkeypatch.setattr(registry, "_FAMILIES", dict(registry.families()))
    for loose in (loose_count, loose_bisect, loose_inscribe):
        family(loose)
    return lambda name, count: make(
        "generated geometry", families=name, difficulty="hard", num_examples=count
    )


def broken(result):
    return "\n".join(result.broken_bounds())


async def test_the_audit_finds_the_count_that_its_budget_tells(hard, monkeypatch):
    monkeypatch.setattr(Geometry, "players", lambda _: [])  # the learner is the audit's own
    assert 'tells "count" for 100%' in broken(await audit(hard("loose_count", 24)))


def test_no_word_and_no_budget_tells_our_own_count(hard):
    environment = hard("count", 40)
    train, test = (
        [text_lesson(task, environment.secrets(task)) for task in environment.source.tasks(split)]
        for split in ("train", "test")
    )
    assert min(each.chance for each in predictions("count", train, test)) > LEAK_BEYOND_LUCK


def test_the_audit_finds_the_polygons_that_one_circle_fits(hard):
    assert "one fixed diameter on loose_inscribe" in broken(shortcuts(hard("loose_inscribe", 40)))
    assert broken(shortcuts(hard("inscribe", 200))) == ""


def test_the_audit_finds_the_angles_whose_arms_are_too_alike(hard):
    assert "the arms' ends on loose_bisect" in broken(shortcuts(hard("loose_bisect", 200)))
    assert broken(shortcuts(hard("bisect", 200))) == ""


def test_the_audit_reports_a_rubric_that_can_be_farmed(hard, monkeypatch):
    monkeypatch.setattr(rubric, "_instances", lambda goal, assignment: [])
    found = broken(shortcuts(hard("connect", 12)))
    assert "best fixed answer on all" in found and "any candidate on connect" in found


@pytest.mark.parametrize(
    ("level", "count", "lazy_bound"),
    [("easy", 135, 0.5), ("medium", 135, 0.4), ("hard", 135, 0.3), ("expert", 16, 0.2)],
)
def test_a_seeded_sample_keeps_the_manuals_bounds(level, count, lazy_bound):
    environment = make("generated geometry", difficulty=level, num_examples=count)
    assert environment.bounds == replace(
        environment.bounds, success=0.02, success_in_a_family=0.05, dense_reward=0.15
    )
    assert environment.bounds.lazy_success[level] == lazy_bound
    result = shortcuts(environment)
    assert broken(result) == ""
    for each in result.results[ALL]:
        if each.player.kind == "blind":
            assert each.success <= 0.02 and each.dense_reward < 0.15
