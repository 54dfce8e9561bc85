"""Actions are drawn from their tools' parameters, with no code for the environment."""

from itertools import combinations

import pytest
from playwright.async_api import expect

import sightgym
from sightgym import registry
from sightgym.report.build import write_report
from sightgym.report.drawing import draw
from tests.desk import Desk
from tests.helpers import GEOMETRY, calls, evaluate_script, in_turn
from tests.reports import opened

EVERYTHING = calls(
    ("click", {"x": 200, "y": 400, "button": "right"}),
    ("drag", {"x1": 100, "y1": 200, "x2": 600, "y2": 800}),
    ("scroll", {"x": 500, "y": 500, "dy": -300}),
    ("trace", {"points": [[0, 0], [20, 0], [20, 40]]}),
    ("type", {"text": "<b>Ada</b>"}),
    ("press", {"keys": "ctrl+a"}),
    ("click", {"x": 2000, "y": 10}),
)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Gives the results of one rollout that repeats a reply."""
    monkeypatch.setitem(registry._registered, Desk.id, Desk)

    async def play(reply):
        arguments = {"num_examples": 1, "coordinates": "normalized"}
        await evaluate_script(Desk.id, arguments, in_turn(reply), "classic", tmp_path)
        return [tmp_path / "classic.jsonl"]

    return play


@pytest.fixture
async def results(desk):
    return await desk(EVERYTHING)


async def test_every_kind_of_action_is_drawn_in_pixels(results, tmp_path):
    async with opened(results, tmp_path, "view=rollouts") as page:
        await expect(page.locator("#stage text")).to_have_text(
            ["1. click button=right", "2. drag", "3. scroll dy=-300", "4. trace"]
        )
        click = page.locator("#stage circle").first
        assert [await click.get_attribute(name) for name in ("cx", "cy")] == ["100", "200"]
        lines = await page.locator("#stage polyline:not(.tip)").all()
        assert [await line.get_attribute("points") for line in lines] == [
            "50,100 300,400",
            "250,250 250,190",
            "0,0 10,0 10,20",
        ]
        await expect(page.locator("#captions .action")).to_have_text(
            ['5. type "<b>Ada</b>"', '6. press "ctrl+a"']
        )
        await expect(page.locator("#captions .refused")).to_have_text(
            "7. click, outside the picture"
        )
        await expect(page.locator("#said code").first).to_have_text(
            'click(x=200, y=400, button="right")'
        )
        await page.keyboard.press("End")
        await expect(page.locator("#legend")).to_contain_text("The final state")
        await page.click("#said summary")
        await expect(page.locator("#said :text('{\"calls\": 18}')")).to_be_visible()


async def test_calls_at_one_place_have_labels_apart_and_an_unknown_tool_is_named_so(desk, tmp_path):
    clicks = [("click", {"x": 200, "y": 400 + count, "count": count}) for count in (1, 2, 3)]
    async with opened(await desk(calls(*clicks, ("fly", {}))), tmp_path, "view=rollouts") as page:
        await expect(page.locator("#captions .refused")).to_have_text("4. unknown tool")
        await expect(page.locator("#stage text")).to_have_count(3)
        boxes = [await label.bounding_box() for label in await page.locator("#stage text").all()]
        assert all(abs(one["y"] - other["y"]) >= 12 for one, other in combinations(boxes, 2))


def test_a_dialects_only_function_is_labelled_with_its_action():
    environment = sightgym.make("browser-miniwob", dialect="qwen")
    arguments = {"action": "right_click", "coordinate": [500, 1000]}
    action = sightgym.Action(tool="computer_use", arguments=arguments, message="")
    (mark,) = draw(environment, [action], ())
    assert (mark.points, mark.label) == ([(240, 630)], "computer_use right_click")


def test_a_report_plays_nothing_and_a_failing_review_costs_only_drawings(
    results, tmp_path, monkeypatch
):
    for method in ("begin", "step", "picture"):
        monkeypatch.setattr(Desk, method, None)
    assert 'class="notice"' not in write_report(results, tmp_path / "report").read_text()
    monkeypatch.setattr(Desk, "review", lambda *_: 1 / 0)
    assert (
        "review raised ZeroDivisionError" in write_report(results, tmp_path / "report").read_text()
    )


async def test_refused_and_undone_drags_do_not_look_real(tmp_path):
    def drag(x2):
        return ("draw_shape", {"x1": 100, "y1": 100, "x2": x2, "y2": 101})

    script = in_turn(
        calls(("select_tool", {"name": "line"}), drag(200), ("undo", {}), drag(300), drag(101)),
        calls(("submit", {})),
    )
    arguments = {"tasks": "generated", "num_examples": 1}
    (rollout,) = await evaluate_script(GEOMETRY, arguments, script, "classic", tmp_path)
    assert (await sightgym.restore(rollout.info["episode"])).actions[4].refused
    async with opened([tmp_path / "classic.jsonl"], tmp_path, "view=rollouts") as page:
        for role, end in (("undone", 200), ("action", 300), ("refused", 101)):
            await expect(page.locator(f"#stage g.{role} polyline").first).to_have_attribute(
                "points", f"100,100 {end},101"
            )
        await expect(page.locator("#legend .swatch")).to_have_text(
            ["its action", "refused", "undone later", "a right answer"]
        )
