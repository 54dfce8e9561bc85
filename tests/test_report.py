"""The report, opened from disk in real Chromium."""

import copy
import json
import re
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from benchmarks.baseline import plain_browser
from sightgym.report.build import write_report
from sightgym.report.statistics import bootstrap, task_means, wilson
from tests.helpers import AIM, GAME, GEOMETRY, TREE, calls, evaluate_script, in_turn, refuses, says
from tests.pixel_players import aimer
from tests.test_stored import stored_rows, write_rows

SELECT = ("select_tool", {"name": "rectangle"})
DRAW = ("draw_shape", {"x1": 100, "y1": 100, "x2": 500, "y2": 300})
RECTANGLE = in_turn(calls(SELECT, DRAW), calls(("submit", {})))


@asynccontextmanager
async def opened(results, folder):
    index, problems = write_report(results, folder / "report"), []
    async with plain_browser() as browser:
        page = await browser.new_page(viewport={"width": 1500, "height": 1000})
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "requestfailed",
            lambda request: "ABORTED" in request.failure or problems.append(request),
        )
        page.on(
            "request", lambda request: request.url.startswith("file:") or problems.append(request)
        )
        await page.goto(index.as_uri())
        await expect(page.locator("#title")).not_to_be_empty()
        yield page
    assert not problems


async def test_scores_filters_and_the_filmstrip(evaluate, tmp_path):
    def script(request):
        return refuses(400, "overloaded") if "Draw a circle" in str(request) else RECTANGLE(request)

    await evaluate(GEOMETRY, {"num_examples": 5}, script)
    async with opened([evaluate.results], tmp_path) as page:
        overall = page.locator(".run tr").nth(1).locator("td")
        await expect(overall).to_contain_text(["all", "5", "1", "0.25", "25% 5% to 70%"])
        await page.select_option("[name=outcome]", "error")
        await expect(page.locator("#why")).to_contain_text("overloaded")
        await page.select_option("[name=outcome]", "failure")
        await page.click("#list th:text('task')")
        await expect(page.locator("#list tbody td:first-child")).to_have_text(
            ["diamond", "ellipse", "square"]
        )
        await page.click("#list td:text-is('square')")
        await expect(page.locator("#why")).to_contain_text("even_sided failed for rectangle 1")
        await expect(page.locator("#words")).to_contain_text('draw_shape({"x1": 100')
        await expect(page.locator("#stage .action")).to_have_attribute(
            "points", "100,100 500,100 500,300 100,300 100,100"
        )
        await expect(page.locator("#stage .target")).to_have_count(1)
        await expect(page.locator("#stage svg")).to_have_attribute("viewBox", "0 0 1920 1080")
        blank = await page.get_attribute("#stage img", "src")
        await page.keyboard.press("ArrowRight")
        await expect(page.locator("#words")).to_have_text("submit({})")
        assert await page.get_attribute("#stage img", "src") != blank
        await page.keyboard.press("ArrowUp")
        await expect(page.locator("#title")).to_have_text("ellipse")


async def test_markup_in_a_reply_shows_as_text_in_a_tree_diff(evaluate, tmp_path):
    markup = "</script><script>document.title = 1</script><img src=x onerror='document.title = 1'>"
    arguments = {"dataset_name": "generated", "num_examples": 1}
    await evaluate(TREE, arguments, in_turn(says(f"<ascii_formatted>{markup}</ascii_formatted>")))
    async with opened([evaluate.results.rename(tmp_path / "<b>.jsonl")], tmp_path) as page:
        await expect(page.locator("#words")).to_contain_text(markup)
        await expect(page.locator("#diff .extra")).to_have_text(f"+{markup}")
        await expect(page.locator("#diff .missing").first).to_be_visible()
        await expect(page.locator(".run h2")).to_contain_text("<b>")
        assert await page.title() == "sightgym report"


async def test_pruned_history_still_gives_a_picture_for_each_reply(evaluate, tmp_path):
    moves = in_turn(
        *(says(f"<tool>{way}()</tool>") for way in ("left", "down", "right", "up", "left"))
    )
    await evaluate(GAME, {"num_examples": 1, "max_turns": 5, "max_images": 2}, moves)
    async with opened([evaluate.results], tmp_path) as page:
        await expect(page.locator("#strip img")).to_have_count(5)
        await expect(page.locator("#stage .action")).to_have_count(1)
        assert len(list((tmp_path / "report" / "pictures").iterdir())) >= 4


@pytest.mark.parametrize(
    ("arguments", "scale", "advice"),
    [
        ({}, (1, 1), None),
        ({}, (1 / 1.024, 1 / 0.768), 'Set coordinates="normalized"'),
        ({"coordinates": "normalized"}, (1.024, 0.768), 'Set coordinates="pixels"'),
        ({"screen_size": [1920, 1080]}, (768 / 1080,) * 2, "about 1365x768.*Set screen_size"),
    ],
)
async def test_clicks_in_another_scale_name_the_argument_to_set(tmp_path, arguments, scale, advice):
    def script(request):
        click = json.loads(aimer(request)["tool_calls"][0]["function"]["arguments"])
        return calls(("click", {"x": click["x"] * scale[0], "y": click["y"] * scale[1]}))

    await evaluate_script(AIM, arguments | {"num_examples": 2}, script, "classic", tmp_path)
    async with opened([tmp_path / "classic.jsonl"], tmp_path) as page:
        await expect(page.locator(".scatter circle:not(.disc)")).to_have_count(40)
        await expect(page.locator(".notice")).to_have_text([re.compile(advice)] if advice else [])


async def test_runs_are_compared_task_by_task_and_a_cut_file_shows_the_rest(tmp_path):
    await evaluate_script(
        GEOMETRY, {"num_examples": 5}, in_turn(calls(("submit", {}))), "classic", tmp_path
    )
    await evaluate_script(
        GEOMETRY, {"num_examples": 5, "tolerance": 0.6}, RECTANGLE, "v1", tmp_path
    )
    cut = tmp_path / "v1.jsonl"
    cut.write_bytes(cut.read_bytes()[:-500])
    async with opened([tmp_path / "classic.jsonl", cut], tmp_path) as page:
        await expect(page.locator(".run .notice")).to_contain_text("Line 5 of v1.jsonl is cut off")
        await expect(page.locator("#count")).to_have_text("9 of 9")
        await expect(page.locator(".comparison .notice")).to_have_text(
            "The runs differ in tolerance: 0.1, then 0.6."
        )
        await expect(page.locator(".comparison")).to_contain_text(
            "Paired over 4 tasks: reward +0.50"
        )
        await expect(page.locator(".comparison summary")).to_have_text("2 tasks changed")


async def test_rows_are_grouped_by_what_they_say_and_damage_costs_one_row(tmp_path):
    aim, geometry, game, tree = stored_rows()
    dense = copy.deepcopy(aim) | {"reward": 0.0}
    dense["info"]["options"]["reward"] = "dense"
    game["info"]["episode"] = game["info"]["episode"][:50]
    results = write_rows(
        tmp_path / "mix.jsonl", [aim, dense, geometry, game, tree | {"info": None}]
    )
    async with opened([results], tmp_path) as page:
        await expect(page.locator(".run h2")).to_contain_text([AIM, AIM, GEOMETRY, GAME])
        await expect(page.locator(".run tr:nth-child(2) td:nth-child(4) b")).to_contain_text(
            ["0.50", "0.00", "1.00", f"{game['reward']:.2f}"]
        )
        await expect(page.locator(".run .notice")).to_contain_text(["Line 5", "Nothing is drawn"])


def test_intervals():
    estimate = wilson([1] * 8 + [0] * 2)
    assert (estimate.low, estimate.high) == pytest.approx((0.490, 0.943), abs=0.001)
    estimate = bootstrap([0, 1] * 50)
    assert (estimate.low, estimate.high) == pytest.approx((0.4, 0.6), abs=0.015)
    assert task_means([("a", 1), ("a", 0), ("b", 1)]) == {"a": 0.5, "b": 1}
