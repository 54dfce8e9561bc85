"""Ways to earn the editor's reward without looking, each of which once worked."""

import math
from collections import Counter
from statistics import mean

import pytest

import sightgym
from sightgym.computer import Click, Done, Scroll, Type
from sightgym.core.labels import Label
from sightgym.editor.draft import arrow_between
from sightgym.editor.generator import task_for
from sightgym.editor.interface import PALETTE_KEYS, press
from sightgym.editor.rubric import judge_scene
from sightgym.editor.scenes.layout import AREA, grid
from sightgym.editor.shapes import Box, Shape

SPOTS = [cell.centre for cell in grid(12, 8).values()]


def tasks_of(family, count, difficulty="easy", saying=""):
    tasks = (task_for(Label(family, difficulty, "test", None, number)) for number in range(count))
    return [task for task in tasks if saying in task.prompt]


def judged(task, shapes):
    before, after = ({shape.id: shape for shape in each} for each in (task.shapes, shapes))
    return judge_scene(task.goals, before, after, "")


def drawn(want, spot):
    """As small as can be, to lie in as many zones as it can."""
    return Shape(id=want.id, **want.has).placed(Box.centred(spot, 2, 2))


@pytest.mark.parametrize(("family", "saying"), [("build", "Draw"), ("add_text", "free text")])
def test_no_spot_is_a_good_guess_for_what_is_to_be_drawn(family, saying):
    tasks, wins = tasks_of(family, 240, saying=saying), Counter()
    for task in tasks:
        (want,) = task.goals[0].wants
        zone = next(shape.box for shape in task.shapes if shape.id == want.inside)
        for spot in SPOTS:
            if zone.grown(8).holds(Box(*spot, 0, 0)):
                wins[spot] += judged(task, [*task.shapes, drawn(want, spot)]).success
    assert 0 < max(wins.values()) / len(tasks) < 0.15


def test_arrows_between_shapes_that_were_drawn_anywhere_earn_nothing():
    for task in tasks_of("build", 10, "expert"):
        wants = {want.id: want for goal in task.goals for want in goal.wants}.values()
        shapes = {w.id: drawn(w, (300 + 50 * at, 640)) for at, w in enumerate(wants) if w.inside}
        arrows = [
            arrow_between(want.id, shapes[want.has["start"]], shapes[want.has["end"]])
            for want in wants
            if not want.inside
        ]
        verdict = judged(task, [*task.shapes, *shapes.values(), *arrows])
        assert arrows
        assert verdict.metrics == {"edits_done": 0, "damage": 0}


def test_a_copy_of_the_reference_does_not_repair_the_draft():
    for task in tasks_of("repair", 20, "medium"):
        given = {shape.id: shape for shape in task.shapes}
        kept = [shape for shape in task.shapes if shape.locked or shape.kind == "text"]
        reference = [shape for shape in kept if shape.kind != "text"]
        original = given[reference[0].id.removeprefix("reference-")]
        dx, dy = original.x - reference[0].x, original.y - reference[0].y
        copies = [
            shape.but(x=shape.x + dx, y=shape.y + dy, locked=False).but(
                **{
                    name: getattr(shape, name).removeprefix("reference-")
                    for name in ("id", "start", "end")
                }
            )
            for shape in reference
        ]
        assert judged(task, kept + copies).closeness == 0


def test_copying_each_style_from_the_same_place_in_the_reference_earns_little():
    def closeness(task):
        nodes = [shape for shape in task.shapes if shape.kind not in ("text", "arrow")]
        reference = [shape for shape in nodes if shape.locked]

        def restyled(shape):
            x, y = shape.box.centre
            there = x + math.copysign(AREA.width / 2, reference[0].x - x), y
            model = min(reference, key=lambda each: math.dist(each.box.centre, there))
            return shape.but(fill=model.fill, stroke_style=model.stroke_style)

        shapes = [restyled(s) if s in nodes and not s.locked else s for s in task.shapes]
        return judged(task, shapes).closeness

    assert 0 < mean(map(closeness, tasks_of("repair", 80, "hard"))) < 0.13


@pytest.mark.parametrize(
    ("family", "saying", "name"),
    [("lock", "Unlock", "locked"), ("group", "Ungroup", "groups"), ("rotate", "level", "angle")],
)
def test_undoing_a_state_across_a_part_of_the_scene_seldom_wins(family, saying, name):
    plain, tasks = {name: Shape.model_fields[name].default}, tasks_of(family, 120, saying=saying)

    def share_won(part):
        def undone(task):
            return [each.but(**plain) if part.overlaps(each.box) else each for each in task.shapes]

        return sum(judged(task, undone(task)).success for task in tasks) / len(tasks)

    halves = [*grid(2, 1).values(), *grid(1, 2).values()]
    assert share_won(AREA) == 0
    assert sum(share_won(half.grown(-30)) for half in halves) / len(halves) < 0.12


def test_no_count_is_a_good_guess():
    goals = [goal for task in tasks_of("question", 200, "hard") for goal in task.goals]
    counts = Counter(goal.answer for goal in goals if goal.answer.isdigit())
    assert max(counts.values()) / counts.total() < 0.14


async def test_searching_for_a_label_does_not_lead_to_its_shape():
    task = tasks_of("recolour", 20, saying='" note a red background')[0]
    search = [*press("ctrl+f"), Type(text=task.prompt.split('"')[1]), *press("enter", "escape")]
    recolour = [Click(x=430, y=370), *press("g", PALETTE_KEYS["red"]), Done()]
    for played, wins in ((task, False), (task.model_copy(update={"searchable": True}), True)):
        episode = await sightgym.make("excaligym-editor").start(played)
        await episode.play([Scroll(x=700, y=400, dy=3000), *search, *recolour])
        assert episode.score().success == wins
