"""The editor's rubric: on scenes made by hand, and on what people do in real Excalidraw."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sightgym
from sightgym.computer import Click, Done, Type
from sightgym.editor.colours import hue_of
from sightgym.editor.draft import arrow_between
from sightgym.editor.interface import DESELECT, click, drag, press, write
from sightgym.editor.rubric import judge_scene
from sightgym.editor.shapes import CLEAR, Box, Shape
from sightgym.editor.tasks import EditorTask, Goal, Want


def box(id, x, y, **more):
    return Shape(id=id, text=id.title(), **more).placed(Box(x, y, 120, 60))


ZONE = Shape(id="zone", fill="#f8f9fa", locked=True).placed(Box(700, 300, 300, 250))
PLAN, BUILD, SHIP = box("plan", 300, 150), box("build", 560, 150), box("ship", 720, 320)
LONE = box("lone", 300, 400, rounded=True, font_size=20)
LINK = arrow_between("link", PLAN, BUILD)
SHAPES = (ZONE, PLAN, BUILD, SHIP, LONE, LINK)
RED = Want(id="lone", has={"fill": "red"})
REDDENED = LONE.but(fill="#ffc9c9")


def judged(wants, *changed, without=(), answer=""):
    before = {shape.id: shape for shape in SHAPES}
    after = {id: each for id, each in before.items() if id not in without}
    goals = [Goal(sentence=want.id, wants=(want,)) for want in wants]
    return judge_scene(goals, before, after | {each.id: each for each in changed}, answer)


async def played(wants, *actions):
    goals = [Goal(sentence="Do it.", wants=wants)]
    fields = {"id": "by hand", "family": "", "difficulty": "", "prompt": "", "budget": 30}
    task = EditorTask(**fields, theme="light", shapes=SHAPES, goals=goals, solution=[("done", {})])
    episode = await sightgym.make("excaligym-editor").start(task)
    await episode.play([*actions, Done()])
    return episode.score()


@pytest.mark.parametrize(
    "harm",
    [
        {"x": 305},
        {"height": 66},
        {"angle": 180},
        {"text": "plan"},
        {"stroke": "#e03131"},
        {"stroke_width": 4},
        {"opacity": 90},
        {"font_size": 20},
        {"text_colour": CLEAR},
        {"locked": True},
        {"link": "https://example.com"},
    ],
    ids=str,
)
def test_any_unasked_change_is_damage(harm):
    verdict = judged([RED], REDDENED, PLAN.but(**harm))
    assert (verdict.success, verdict.metrics) == (False, {"edits_done": 1, "damage": 1})
    assert (
        verdict.why == f'changed the {next(iter(harm)).replace("_", " ")} of the rectangle "Plan"'
    )


def test_the_dense_reward_is_the_share_of_edits_done_less_damage():
    wants = [RED, *(Want(id=id, has={"locked": True}) for id in ("plan", "build", "ship"))]
    done = REDDENED, PLAN.but(locked=True), BUILD.but(locked=True)
    assert judged(wants, *done).closeness == 0.75
    assert judged(wants, *done, SHIP.but(opacity=50)).closeness == 0.5
    assert judged(wants, *done, box("stray", 500, 500), without=["link"]).closeness == 0.25


def test_the_reasons_read_as_one_list():
    goals = [Goal(sentence=sentence, wants=(RED,)) for sentence in ("Do this.", "Do that.")]
    scene = {LONE.id: LONE}
    assert judge_scene(goals, scene, scene, "").why == "not done: Do this; not done: Do that"


def test_a_failed_attempt_costs_no_more_than_none():
    wants = [RED, Want(id="new", has={"kind": "rectangle", "text": "Test"})]
    assert judged(wants, REDDENED, box("typo", 500, 500)).closeness == 0.5


@given(st.permutations(SHAPES[1:]), st.randoms(use_true_random=False))
def test_ids_and_the_order_of_shapes_that_do_not_overlap_do_not_matter(order, rng):
    ids = dict(zip((s.id for s in SHAPES), rng.sample([s.id for s in SHAPES], len(SHAPES))))
    after = [REDDENED if shape == LONE else shape for shape in (ZONE, *order)]
    after = [s.but(id=ids[s.id], start=ids.get(s.start, ""), end=ids.get(s.end, "")) for s in after]
    assert judged([RED], *after, without=ids).success


def test_a_shape_that_is_sent_behind_what_it_lay_on_is_damage():
    assert "layer" in judged([RED], REDDENED, ZONE, without=["zone"]).why


@pytest.mark.parametrize(
    ("x", "y", "wins"), [(860, 470, True), (698, 400, True), (690, 400, False), (760, 350, False)]
)
def test_a_moved_shape_lies_wholly_inside_and_on_nothing(x, y, wins):
    assert judged([Want(id="lone", inside="zone", moves=True)], LONE.but(x=x, y=y)).success == wins


@pytest.mark.parametrize("hidden", [{"opacity": 0}, {"x": 9000}, {"id": "again"}], ids=str)
def test_a_shape_that_is_hidden_or_drawn_again_is_not_deleted(hidden):
    verdict = judged([Want(id="lone", gone=True)], LONE.but(**hidden), without=["lone"])
    assert verdict.metrics["edits_done"] == 0


def test_a_new_shape_must_be_visible():
    want = Want(id="new", has={"kind": "rectangle", "text": "Test"})
    assert judged([want], box("test", 500, 500)).success
    assert not judged([want], box("test", 500, 500, opacity=0)).success


def test_a_frame_may_not_enclose_what_it_was_not_meant_for():
    wants = (
        Want(id="new", has={"kind": "frame"}),
        Want(id="plan", has={"frame": "new"}, inside="new"),
    )
    for width, wins in ((140, True), (420, False)):
        frame = Shape(id="f", kind="frame").placed(Box(290, 140, width, 80))
        assert judged(wants, PLAN.but(frame="f"), frame).success == wins


@pytest.mark.parametrize(
    ("answer", "share"),
    [
        ("Sign-up; #A5D8FF; 128", 1),
        ('1. "sign-up"\n2. a5d8ff\n3. 128 px.', 1),
        ("Sign-up, #a5d8ff, 129", 2 / 3),
        ("128; #a5d8ff; Sign-up", 1 / 3),
        ("Sign-up; #a5d8ff; 128; 129", 0),
        ("Sign-up or Retro; a5d8ff or ffc9c9; 128 or 129", 0),
        ("", 0),
    ],
)
def test_answers_count_in_order_whatever_their_case_and_punctuation(answer, share):
    goals = [Goal(sentence="?", answer=each) for each in ("Sign-up", "#a5d8ff", "128")]
    assert judge_scene(goals, {}, {}, answer).closeness == pytest.approx(share)


@pytest.mark.parametrize(
    ("hue", "colours"),
    [
        ("red", "#fff5f5 #ffc9c9 #ff8787 #fa5252 #e03131 red #f00"),
        ("green", "#ebfbee #b2f2bb #69db7c #40c057 #2f9e44"),
        ("blue", "#e7f5ff #a5d8ff #4dabf7 #228be6 #1971c2 blue"),
        ("yellow", "#fff9db #ffec99 #ffd43b #fab005 #f08c00"),
        (None, "transparent #ff000000 #ffffff #1e1e1e #f8f9fa #e9ecef #ced4da #868e96 #343a40"),
        (None, "#fcc2d7 #e64980 #99e9f2 #15aabf #96f2d7 #12b886 #ffd8a8 #fd7e14 #d2bab0 #846358"),
    ],
)
def test_a_colours_name_takes_in_its_row_of_the_palette_and_no_other(hue, colours):
    assert {hue_of(colour) for colour in colours.split()} == {hue}


async def test_deleting_a_shape_and_drawing_it_again_as_wanted_wins():
    redraw = [click(LONE), *press("delete", "r"), Click(x=65, y=189), drag((301, 402), (419, 461))]
    assert (await played([RED], *redraw, *press("enter"), *write("Lone"))).success
    assert "text" in (await played([RED], *redraw)).why


async def test_arrows_and_labels_follow_a_moved_shape_without_harm():
    want = Want(id="build", inside="zone", moves=True)
    assert (await played([want], drag(BUILD.box.centre, (900, 480)))).success


async def test_an_infinite_position_is_damage_and_no_error():
    x_field = Click(x=960, y=298)
    score = await played([RED], click(LONE), *press("alt+/"), x_field, Type(text="1e999\n"))
    assert score.metrics["damage"] == 1


async def test_a_mistake_that_is_undone_does_no_harm():
    redden = [DESELECT, click(LONE), Click(x=65, y=189)]
    assert (await played([RED], *press("ctrl+a", "delete", "ctrl+z"), *redden)).success


async def test_an_arrow_that_is_pulled_loose_or_bent_is_damage():
    redden = [DESELECT, click(LONE), Click(x=65, y=189)]
    for start, harm in ((LINK.points[1], "end"), (LINK.box.centre, "points")):
        score = await played([RED], click(LINK), drag(start, (490, 280)), *redden)
        assert score.why == f"changed the {harm} of an unlabelled arrow"
