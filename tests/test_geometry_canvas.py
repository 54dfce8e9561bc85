"""The real page: its quirks are gone, and its pictures are Excalidraw's own."""

import json
import os
import re
import subprocess
import sys
import time
from random import Random

import numpy as np
import pytest
import shapely
from PIL import ImageGrab

from benchmarks import fidelity
from benchmarks.baseline import plain_browser, plain_page, random_drag
from sightgym.audit.run import solved
from sightgym.core.png import decode_picture
from sightgym.geometry.canvas import PAGE, skeleton
from sightgym.geometry.controller import BrowserController
from sightgym.geometry.shapes import Shape
from tests.helpers import calls, converse, draw, make, pixels, says


@pytest.fixture
async def episode():
    return await make("geometry", max_turns=100).start(0)


def drawn(episode):
    return [(shape.type, *shape.points) for shape in episode.state.canvas.drawn]


async def test_the_fast_path_matches_real_input_on_stock_excalidraw():
    agreed, _, disagreements = await fidelity.compare(8)
    assert agreed > 15 and not disagreements


async def test_the_tool_stays_selected(episode):
    await draw(episode, "ellipse", 400, 300, 600, 500)
    await episode.act("draw_shape", x1=400, y1=400, x2=900, y2=700)
    assert drawn(episode) == [
        ("ellipse", (400, 300), (600, 500)),
        ("ellipse", (400, 400), (900, 700)),
    ]


async def test_drawing_with_no_tool_is_refused(episode):
    action = await episode.act("draw_shape", x1=400, y1=400, x2=900, y2=700)
    assert action.refused and "select_tool" in action.message and not drawn(episode)


@pytest.mark.parametrize("start", [(960, 35), (100, 300), (30, 1050), (0, 0), (1920, 1080)])
async def test_a_drag_may_start_where_the_panels_would_be(episode, start):
    await draw(episode, "line", *start, 700, 600)
    assert drawn(episode) == [("line", start, (700, 600))]


async def test_a_short_line_is_refused_and_swallows_nothing(episode):
    assert "at least 10 pixels" in (await draw(episode, "line", 500, 500, 507, 507)).message
    await draw(episode, "line", 500, 500, 506, 508)
    await draw(episode, "rectangle", 10, 10, 20, 20)
    assert drawn(episode) == [("line", (500, 500), (506, 508)), ("rectangle", (10, 10), (20, 20))]


@pytest.mark.parametrize("end", [(500, 900), (900, 500), (501, 501), (509, 900)])
async def test_a_flat_or_tiny_shape_is_refused(episode, end):
    assert (await draw(episode, "rectangle", 500, 500, *end)).refused and not drawn(episode)


async def test_a_drag_off_the_screen_is_refused(episode):
    action = await draw(episode, "rectangle", 500, 500, 1921, 900)
    assert "0 to 1920" in action.message and not drawn(episode)


async def test_an_arrow_never_binds(episode):
    await draw(episode, "rectangle", 400, 300, 600, 500)
    await draw(episode, "arrow", 900, 400, 600, 400)
    assert drawn(episode) == [
        ("rectangle", (400, 300), (600, 500)),
        ("arrow", (900, 400), (600, 400)),
    ]


@pytest.mark.parametrize("tool", ["rectangle", "ellipse", "diamond", "arrow", "line", "freedraw"])
async def test_a_stroke_has_the_same_pixels_every_time(episode, tool):
    forks = [episode.fork() for _ in range(5)]
    for fork in forks:
        await draw(fork, tool, 301, 207, 1100, 850)
    assert len({await fork.picture() for fork in forks}) == 1


@pytest.mark.parametrize("tool", ["rectangle", "ellipse", "diamond", "line"])
@pytest.mark.parametrize("corners", [(300, 200, 700, 600), (1900, 1060, 21, 33), (50, 50, 83, 71)])
async def test_ink_follows_the_scored_outline(episode, tool, corners):
    await draw(episode, tool, *corners)
    region = episode.state.canvas.drawn[0].region
    outline = region if tool == "line" else region.exterior
    ys, xs = np.nonzero(pixels(await episode.picture())[..., 0] < 128)
    ink = shapely.multipoints(np.column_stack([xs, ys]) + 0.5)
    assert shapely.distance(shapely.get_parts(ink), outline).max() <= 2.01
    assert (
        shapely.distance(shapely.points(shapely.get_coordinates(outline.segmentize(25))), ink).max()
        <= 2
    )


async def test_a_picture_always_shows_the_stroke_just_drawn(episode):
    rng, before = Random(1), pixels(await episode.picture())
    for _ in range(30):
        tool, start, end = random_drag(rng)
        await draw(episode, tool, *start, *end)
        after = pixels(await episode.picture())
        x, y = map(round, shapely.get_coordinates(Shape.dragged(tool, start, end).region)[0])
        assert after[max(0, y - 3) : y + 4, max(0, x - 3) : x + 4].min() < 128
        assert (after != before).any()
        before = after


@pytest.mark.parametrize("name", ["geometry", "generated geometry"])
async def test_layered_strokes_equal_excalidraws_picture_of_the_whole_scene(name):
    environment, rng = make(name, max_turns=100), Random(2)
    episode, size = await environment.start(0), environment.screen.size
    for _ in range(20):
        tool, start, end = random_drag(rng, size, (0, 0, *size))
        await draw(episode, tool, *start, *end)
    canvas = episode.state.canvas
    scene = {
        "skeletons": [skeleton(shape) for shape in canvas.given + canvas.drawn],
        "screen": list(size),
    }
    async with (
        plain_browser() as browser,
        plain_page(browser, (PAGE / "index.html").as_uri(), 1920, 1080) as page,
    ):
        url = await page.evaluate(
            "async (scene) => ((await sightgym).show(scene), editor.canvas.toDataURL())",
            json.loads(json.dumps(scene)),
        )
    # Chromium's own rounding of a blend differs by processor.
    assert np.abs(pixels(decode_picture(url)) - pixels(canvas.picture)).max() <= 2


async def test_a_refusal_skips_the_rest_of_the_reply_at_no_cost():
    conversation = await converse(make("geometry"))
    answers = await conversation.answer(calls(("select_tool", {"name": "star"}), ("submit", {})))
    assert [answer["content"].split()[0] for answer in answers] == ["Error:", "Skipped:"]
    assert (conversation.episode.turns_spent, conversation.episode.done) == (1, False)


async def test_a_reply_with_no_call_ends_the_episode_as_it_stands():
    conversation = await converse(make("geometry"))
    await draw(conversation.episode, "rectangle", 100, 100, 400, 300)
    await conversation.answer(says("There you are."))
    assert (conversation.episode.ended, conversation.episode.score().reward) == ("no_call", 1)


async def test_undo_removes_only_the_models_own_shapes():
    episode = await make("generated geometry").start(0)
    start = await episode.picture()
    await draw(episode, "line", 10, 10, 600, 600)
    assert not (await episode.act("undo")).refused
    assert (await episode.act("undo")).refused
    assert (await episode.picture(), drawn(episode)) == (start, [])
    assert "undo" not in [tool.NAME for tool in make("geometry").tools]


async def test_normalized_coordinates_reach_prompt_schema_and_messages():
    environment = make("geometry", coordinates="normalized")
    episode = await environment.start(1)
    assert "16:9" in episode.task.prompt and "pixels" not in episode.task.prompt
    assert "1000" in str(environment.tools[1].offered(environment.screen))
    assert "0 to 1000" in (await draw(episode, "rectangle", 0, 0, 1200, 500)).message
    await draw(episode, "rectangle", 250, 250, 500, 500)
    assert drawn(episode) == [("rectangle", (480, 270), (960, 540))] and not episode.score().success


async def test_the_controller_draws_without_a_task():
    controller = BrowserController(screen_size=(640, 480))
    await controller.select_tool("diamond")
    await controller.drag(300, 200, 100, 50)
    (element,) = await controller.get_scene_elements()
    assert fidelity.geometry(element) == ["diamond", 100, 50, 200, 150]
    assert pixels(await controller.screenshot()).shape == (480, 640, 3)


def is_on_screen(colour):
    return (np.asarray(ImageGrab.grab()) == colour).all(axis=2).sum() > 1000


async def watch():
    for name, arguments, colour in [
        ("generated geometry", {"families": "enclose", "difficulty": "hard"}, (31, 158, 56)),
        ("generated 2048", {}, (49, 62, 94)),
    ]:
        shown = await solved(await make(name, headless=False, **arguments).start(0))
        hidden = await solved(await make(name, **arguments).start(0))
        assert await shown.picture() == await hidden.picture()
        deadline = time.time() + 20
        while not is_on_screen(colour):
            assert time.time() < deadline, f"{name} is not in the window"


@pytest.mark.skipif(
    not os.environ.get("CI"), reason="needs Xvfb and the full Chromium; .ci/run installs both"
)
def test_headless_false_shows_the_same_pictures_in_a_window():
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24"]
    program = f"import asyncio, {__name__} as test; asyncio.run(test.watch())"
    subprocess.run(
        [*display, sys.executable, "-c", program], check=True, cwd=PAGE.parents[2], timeout=120
    )


@pytest.fixture
async def generated():
    return await make("generated geometry", families="bisect", max_turns=100).start(0)


async def test_a_path_keeps_its_points_and_is_inked_along_them(generated):
    before = pixels(await generated.picture())
    # Clicked out in Excalidraw, the fourth point would close the path and the fifth be lost.
    points = [(100, 100), (400, 120), (400, 400), (103, 104), (20, 600)]
    await generated.act("draw_path", points=[points[0], *points])
    assert drawn(generated) == [("path", *points)]
    ys, xs = np.nonzero((pixels(await generated.picture()) != before).any(axis=2))
    ink, path = shapely.multipoints(np.column_stack([xs, ys]) + 0.5), shapely.LineString(points)
    assert shapely.distance(shapely.get_parts(ink), path).max() <= 2.01
    assert shapely.distance(shapely.points(path.segmentize(20).coords), ink).max() <= 1


@pytest.mark.parametrize(
    "points",
    [[], [(5, 5)], [(5, 5)] * 3, [(5, 5), (9, 9)], [(5, 5), (673, 5)], [(5, 5), (50, 5)] * 251],
)
async def test_a_bad_path_is_refused(generated, points):
    assert (await generated.act("draw_path", points=points)).refused and not drawn(generated)


async def test_a_path_of_two_points_is_a_line_but_a_scribble_is_not(generated):
    (line,) = generated.task.solution
    scribble = generated.fork()
    await generated.act("draw_path", points=line.points)
    await scribble.act("draw_path", points=[line.start, line.end, (300, 300), line.end])
    assert generated.score().success and scribble.score().metrics["dense_reward"] == 0


async def test_a_picture_is_the_same_whether_or_not_earlier_ones_were_looked_at(generated):
    watched = generated.fork()
    for at in range(3):
        for each in (generated, watched):
            await draw(each, "ellipse", 100 + 9 * at, 100, 400, 300)
        await watched.picture()
    assert await generated.picture() == await watched.picture()


async def test_the_review_tells_undone_strokes_from_standing_ones(generated):
    await generated.act("draw_path", points=[(10, 10), (90, 10), (90, 90)])
    await draw(generated, "line", 10, 10, 600, 600)
    await generated.act("undo")
    marks = generated.environment.review(generated.task, generated.replies).marks
    strokes = [(m.role, len(m.points)) for reply in marks for m in reply if m.role != "target"]
    assert strokes == [("action", 3), ("undone", 2)]


def test_a_budget_that_makes_tasks_impossible_is_warned_of(caplog):
    make("geometry").prepare()
    assert not caplog.text
    make("geometry", max_turns=3).prepare()
    assert re.search(r"max_turns=3 makes \d+ of the first 35 tasks impossible", caplog.text)
