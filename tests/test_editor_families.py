"""The editor's generated tasks, and each family's routes through real Excalidraw."""

import asyncio
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sightgym
from sightgym.audit.run import solved
from sightgym.core.labels import Label
from sightgym.editor import players
from sightgym.editor.colours import PALE_GREY
from sightgym.editor.comparing import identified
from sightgym.editor.families import EXPERT_FAMILIES, FAMILIES
from sightgym.editor.generator import EDITS, design_for, task_for
from sightgym.editor.rubric import judge_scene
from sightgym.editor.scenes.layout import AREA
from sightgym.editor.tasks import EditorTask

KINDS = [(family, level) for family in FAMILIES for level in ("easy", "medium", "hard")]
KINDS += [(family, "expert") for family in EXPERT_FAMILIES]
labels = st.builds(
    lambda kind, number: Label(*kind, "test", None, number),
    st.sampled_from(KINDS),
    st.integers(0, 10**6),
)


async def score_of(label, route):
    episode = await sightgym.make("excaligym-editor").start(task_for(label))
    await episode.play(route(design_for(label)))
    assert episode.ended == "done"
    return episode.score()


@pytest.mark.parametrize("family", FAMILIES)
async def test_the_solver_and_a_second_route_win_and_a_near_miss_earns_nothing(family):
    label = Label(family, "easy", "test", None, 0)
    routes = lambda design: design.solution, players.second_route, players.near_miss
    scores = await asyncio.gather(*(score_of(label, route) for route in routes))
    earned = [(score.reward, score.metrics["dense_reward"]) for score in scores]
    assert earned == [(1, 1), (1, 1), (0, 0)], [score.why for score in scores]


@pytest.mark.parametrize("family", EXPERT_FAMILIES)
async def test_the_solver_wins_an_expert_task(family):
    score = await score_of(Label(family, "expert", "test", None, 0), lambda each: each.solution)
    assert score.success, score.why
    assert score.metrics["total_tool_calls"] > 20


async def test_the_solver_leaves_no_arrow_over_a_shape_that_it_has_yet_to_click():
    score = await score_of(Label("repair", "expert", "test", None, 21), lambda each: each.solution)
    assert score.success, score.why


@pytest.mark.parametrize("family", ["recolour", "opacity", "delete", "lock"])
async def test_applying_an_edit_to_everything_does_it_and_earns_nothing(family):
    score = await score_of(Label(family, "easy", "test", None, 1), players.select_all)
    assert score.metrics["edits_done"] == 1
    assert score.metrics["damage"] > 3
    assert score.metrics["dense_reward"] == 0


@pytest.mark.parametrize(
    ("dialect", "family"), [("qwen", "resize"), ("ui-tars", "align"), ("claude", "opacity")]
)
async def test_the_solver_wins_in_a_dialect(dialect, family):
    environment = sightgym.make("excaligym-editor", dialect=dialect, families=family)
    assert (await solved(await environment.start(0))).score().success


@given(labels)
def test_every_backdrop_lies_behind_every_item(label):
    draft = design_for(label).draft
    order = list(draft.shapes)
    zones = [order.index(id) for id in draft.titles if draft.shapes[id].fill == PALE_GREY]
    assert all(zone < order.index(id) for zone in zones for id in draft.items)


@given(labels)
def test_no_edit_is_done_at_the_start(label):
    task = task_for(label)
    scene = {shape.id: shape for shape in task.shapes}
    assert identified(scene, scene, {}) == scene
    assert judge_scene(task.goals, scene, scene, "").metrics == {"edits_done": 0, "damage": 0}


@given(labels)
def test_a_task_has_its_share_of_edits_and_time_for_them(label):
    task = task_for(label)
    fewest, most = EDITS[label.difficulty]
    assert fewest <= len(task.goals) <= most
    assert len(task.solution) * 1.5 <= task.budget
    assert EditorTask.model_validate_json(task.model_dump_json()).shapes == task.shapes


@given(labels)
def test_no_shape_is_edited_twice_and_no_label_stands_twice(label):
    design = design_for(label)
    wants = {id(want): want for edit in design.edits for want in edit.wants}
    wanted = [want.id for want in wants.values()]
    texts = [item.text for item in design.draft.all_items() if item.text]
    assert len(set(wanted)) == len(wanted)
    assert len(set(texts)) == len(texts)


@given(labels.filter(lambda label: label.family not in ("off_screen", "layer")))
def test_items_lie_apart_and_clear_of_the_interface(label):
    items = design_for(label).draft.all_items()
    assert all(AREA.grown(12).holds(item.box) for item in items)
    assert not any(one.box.overlaps(other.box) for one, other in combinations(items, 2))


@given(st.integers(0, 10**6))
def test_what_is_said_to_be_off_screen_is(number):
    task = task_for(Label("off_screen", "medium", "test", None, number))
    notes = {shape.id: shape.box for shape in task.shapes}
    for x, y, width, height in (notes[goal.wants[0].id] for goal in task.goals):
        assert x > 1120 or y > 672 or x + width < 0 or y + height < 0


def test_scenes_are_light_and_dark_and_targets_are_named_in_every_way():
    tasks = sightgym.make("excaligym-editor", families="lock", difficulty="easy").tasks[:150]
    assert 20 < sum(task.theme == "dark" for task in tasks) < 55
    prompts = " ".join(task.prompt for task in tasks)
    for words in ('the "', "directly below", "of the arrow", "the green ", "outline"):
        assert words in prompts


def test_no_card_in_a_pile_is_said_to_be_above_or_below_another():
    tasks = sightgym.make("excaligym-editor", families="layer", difficulty="hard").tasks[:40]
    assert not any("directly" in task.prompt for task in tasks)


def test_another_screen_size_is_refused():
    with pytest.raises(sightgym.UsageError, match=r"screen_size: .*1120, 672"):
        sightgym.make("excaligym-editor", screen_size=[1920, 1080])
