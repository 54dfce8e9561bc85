"""The report's scores and comparisons."""

import html
import json
import re

import numpy as np
import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st
from playwright.async_api import expect

import sightgym
from sightgym.report.build import write_report
from sightgym.report.runs import Group, Settings
from sightgym.report.statistics import estimate, task_means
from tests.helpers import AIM, GAME, GEOMETRY, TREE, calls, evaluate_script, in_turn, says
from tests.pixel_players import aimer
from tests.reports import like, opened, stored_rows, write_rows

AIMED, DRAWN, GAMED, TREED = stored_rows()


def notices(page):
    return [html.unescape(each) for each in re.findall('class="notice">(.*?)</p>', page)]


async def test_rows_are_grouped_by_what_they_say_and_damage_costs_one_row(tmp_path):
    rows = [
        AIMED,
        like(AIMED, 0, options=AIMED["info"]["options"] | {"reward": "dense"}),
        like(DRAWN, version=0),
        like(GAMED, 0.25, episode=GAMED["info"]["episode"][:50]),
        TREED | {"info": None},
        TREED | {"reward": None},
        TREED | {"completion": [7]},
        like(TREED, family=["a list"]),
        like(DRAWN, 0),
    ]
    results = write_rows(tmp_path / "mix.jsonl", [*rows, DRAWN])
    results.write_bytes(results.read_bytes()[:-500])
    async with opened([results], tmp_path) as page:
        await expect(page.locator(".name b")).to_have_text([AIM, AIM, GEOMETRY, GAME, GEOMETRY])
        await expect(page.locator(".name small").nth(1)).to_contain_text('reward="dense"')
        await expect(page.locator(".reward b")).to_have_text(
            ["0.50", "0.00", "1.00", "0.25", "0.00"]
        )
        await expect(page.locator(".notice")).to_contain_text(
            [
                re.compile("episode is cut off or damaged.*: line 4 of mix.jsonl"),
                "naming no sightgym environment: line 5 of",
                "cut off or damaged: lines 6, 7, 8, 10 of",
            ]
        )
        await expect(page.locator(".headline")).to_have_count(0)
        await page.locator("summary a").nth(1).click()
        await expect(page.locator("#count")).to_have_text("1 of 5 rollouts")
        await expect(page.locator("#origin")).to_contain_text('reward="dense"')


async def test_a_suite_has_a_headline_and_an_absent_environment_is_still_shown(tmp_path):
    hard = AIMED["info"]["options"] | {"difficulty": "hard"}
    absent = json.loads(json.dumps(AIMED).replace(AIM, "darts"))
    rows = [AIMED, like(AIMED, 1, task_id="other", options=hard), DRAWN, TREED, absent]
    results = write_rows(tmp_path / "all.jsonl", [like(row, suite="sight-1") for row in rows])
    async with opened([results], tmp_path) as page:
        await expect(page.locator(".headline")).to_have_text(
            "40% 12% to 77% success on sight-1, over 5 tasks of 4 environments"
        )
        await expect(page.locator(".name b")).to_have_text([AIM, GEOMETRY, TREE, "darts"])
        await expect(page.locator(".notice")).to_contain_text("darts is not installed.")
        await page.locator("summary a").last.click()
        await expect(page.locator("#said li")).to_have_text("click(x=310, y=372)Hit.")
        await expect(page.locator("#stage img")).to_have_js_property("naturalWidth", 448)


def test_a_rollout_that_never_began_is_an_error_and_in_no_mean(tmp_path):
    failed = AIMED | {"info": None, "completion": None, "error": {"error_chain_repr": "no browser"}}
    page = write_report([write_rows(tmp_path / "run.jsonl", [failed, DRAWN])], tmp_path).read_text()
    assert "failed before they began" in page and "1 error" in page
    assert re.findall("Reward <b>(.*?)</b>", page) == ["1.00"]


async def test_families_have_their_own_figures_and_sort_by_keyboard(tmp_path):
    scores = {("a", "easy"): 1, ("a", "hard"): 0.5, ("b", "easy"): 0, ("c", "hard"): 1}
    rows = [
        like(DRAWN, reward, family=family, difficulty=difficulty, task_id=family + difficulty)
        for (family, difficulty), reward in scores.items()
    ]
    failed = rows[2] | {"error": {"error_chain_repr": "overloaded"}, "reward": 1}
    async with opened([write_rows(tmp_path / "run.jsonl", [*rows, failed])], tmp_path) as page:
        await expect(page.locator("summary .error")).to_have_text("1 error")
        await expect(page.locator(".families td:nth-child(3) b")).to_have_text(
            ["0.75", "0.00", "1.00"]
        )
        for heading, order in (("Reward", "bac"), ("Reward", "cab"), ("Reward, hard", "acb")):
            await page.locator(f".families button:text-is('{heading}')").press("Enter")
            await expect(page.locator(".families td:first-child")).to_have_text(list(order))
        await page.locator(".heat a").nth(1).click()
        await expect(page.locator("#list .task")).to_have_text(["ahard"])


async def test_runs_are_compared_task_by_task_with_links_and_never_with_themselves(tmp_path):
    looser = DRAWN["info"]["options"] | {"tolerance": 0.6}
    first = write_rows(
        tmp_path / "first/results.jsonl",
        [like(DRAWN, reward, task_id=task) for task in "ab" for reward in (0, 1)],
    )
    first.with_name("metadata.json").write_text('{"model": "small-vl"}')
    second = write_rows(tmp_path / "second.jsonl", [like(DRAWN, 1, task_id="b", options=looser)])
    async with opened([first, second, first.parent], tmp_path) as page:
        await expect(page.locator(".run h2")).to_have_text(["first small-vl", "second"])
        await expect(page.locator(".run .reward").first).to_have_text("Reward 0.50 0.17 to 0.83")
        await page.click("nav :text('Comparisons')")
        await expect(page.locator(".comparison .name small")).to_have_text("1 task in common")
        await expect(page.locator(".comparison .reward")).to_have_text(
            "Reward +0.50 -0.69 to +0.90"
        )
        await expect(page.locator(".comparison .notice")).to_have_text(
            "The runs differ in tolerance: 0.1, then 0.6."
        )
        await page.locator(".changes a").last.click()
        await expect(page.locator("#origin")).to_contain_text("second")
        await expect(page.locator("#list small")).to_contain_text(["first", "first", "second"])
        await page.go_back()
        await expect(page.locator(".changes")).to_be_visible()


@pytest.mark.parametrize(
    ("arguments", "scale", "advice"),
    [
        ({}, (1, 1), None),
        ({}, (1 / 1.024, 1 / 0.768), 'Set coordinates="normalized"'),
        ({"coordinates": "normalized"}, (1.024, 0.768), 'Set coordinates="pixels"'),
        ({}, (1 / 10.24, 1 / 7.68), 'Set coordinates="percent"'),
        ({"screen_size": [1920, 1080]}, (768 / 1080,) * 2, "about 1365x768.*Set screen_size"),
    ],
)
async def test_clicks_in_another_scale_name_the_argument_to_set(tmp_path, arguments, scale, advice):
    def script(request):
        click = json.loads(aimer(request)["tool_calls"][0]["function"]["arguments"])
        return calls(("click", {"x": click["x"] * scale[0], "y": click["y"] * scale[1]}))

    await evaluate_script(AIM, arguments | {"num_examples": 2}, script, "classic", tmp_path)
    page = write_report([tmp_path / "classic.jsonl"], tmp_path / "report").read_text()
    assert "Where 40 points fell" in page
    assert [bool(re.search(advice, each)) for each in notices(page)] == [True] * bool(advice)


def y_first(request):
    click = json.loads(aimer(request)["tool_calls"][0]["function"]["arguments"])
    return calls(("click", {"x": click["y"], "y": click["x"]}))


def cut_off(request):
    choice = {"index": 0, "message": says("The disc is at"), "finish_reason": "length"}
    answer = {"id": "", "object": "chat.completion", "created": 0, "model": "", "choices": [choice]}
    return web.json_response(answer)


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (y_first, 'Set coordinates="normalized_yx"'),
        (cut_off, "Raise max_tokens"),
        (in_turn(says("I see a disc.")), 'set tool_format="xml"'),
    ],
)
async def test_a_mistake_of_set_up_gets_one_notice(evaluate, tmp_path, script, advice):
    await evaluate(AIM, {"num_examples": 1, "coordinates": "normalized"}, script)
    page = write_report([evaluate.results], tmp_path / "report").read_text()
    (notice,) = notices(page)
    assert advice in notice


async def test_a_real_mix_has_a_headline(evaluate, tmp_path):
    mix = [{"id": AIM, "arguments": {"max_turns": 1}}, {"id": GAME, "arguments": {"max_turns": 1}}]
    await evaluate(
        "sightgym-suite",
        {"mix": mix, "num_examples": 4},
        lambda request: aimer(request) if request.get("tools") else says("<tool>left()</tool>"),
    )
    async with opened([evaluate.results], tmp_path) as page:
        await expect(page.locator(".headline")).to_contain_text("50% 15% to 85% success")
        await expect(page.locator(".name b")).to_have_text([AIM, GAME])
        await expect(page.locator(".name small").first).to_have_text(
            re.compile(r"^version \d+, max_turns=1$")
        )


@pytest.mark.parametrize(
    "arguments",
    [{}, {"dialect": "qwen"}, {"dialect": "qwen", "coordinates": "pixels"}, {"max_images": None}],
)
def test_a_group_is_labelled_only_with_the_options_that_were_chosen(arguments):
    environment = sightgym.make("browser-widgets", **arguments)
    settings = Settings(environment.id, 1, environment.options.model_dump(mode="json"), "", None)
    assert Group(0, "run", settings, environment=environment).changed_options == arguments


def test_on_zeros_and_ones_the_interval_is_wilsons():
    found = estimate([1] * 8 + [0] * 2)
    assert (found.low, found.high) == pytest.approx((0.490, 0.943), abs=0.001)
    assert task_means([("a", 1), ("a", 0), ("b", 1)]) == {"a": 0.5, "b": 1}


@given(st.lists(st.floats(-3, 3), min_size=1, max_size=50))
def test_an_interval_holds_its_mean_and_never_claims_certainty(values):
    found = estimate(values)
    assert found.low - 1e-9 <= found.mean <= found.high + 1e-9
    assert found.high - found.low > 3 / (len(values) + 4)


@pytest.mark.parametrize("tasks", [2, 5, 30, 200])
@pytest.mark.parametrize(
    ("values", "chances"),
    [((0.9, 0), (0.9, 0.1)), ((0, 0.5, 1), (0.25, 0.5, 0.25)), ((-1, 0, 1), (0.02, 0.88, 0.1))],
)
def test_intervals_cover_the_true_mean(tasks, values, chances):
    samples = np.random.default_rng(0).choice(values, (400, tasks), p=chances)
    found = [estimate(sample.tolist(), least=min(values)) for sample in samples]
    assert np.mean([each.low <= np.dot(values, chances) <= each.high for each in found]) >= 0.92
