"""The report's list of rollouts, and its viewer."""

import shutil

import pytest
from playwright.async_api import expect

from tests.helpers import GAME, GEOMETRY, TREE, calls, in_turn, refuses, says
from tests.reports import like, opened, stored_rows, write_rows

AIMED, DRAWN, GAMED, TREED = stored_rows()
ROLLOUTS = "view=rollouts"
SELECT = ("select_tool", {"name": "rectangle"})
DRAW = ("draw_shape", {"x1": 100, "y1": 100, "x2": 500, "y2": 300})
NULLS = dict.fromkeys(["refusal", "annotations", "audio", "function_call", "reasoning_content"])


def many(folder, count=30):
    rows = [like(AIMED, at % 3 / 2, task_id=f"task {at}") for at in range(count)]
    return write_rows(folder / "many.jsonl", rows)


async def test_replies_as_real_servers_write_them(evaluate, tmp_path):
    replies = in_turn(
        calls(SELECT, DRAW) | NULLS | {"reasoning": "Corners first."},
        calls(("draw_shape", '{"x1": 1,')) | NULLS | {"reasoning_content": "Another?"},
        calls(("submit", {})) | NULLS | {"content": "Now I submit."},
    )

    def script(request):
        return refuses(400, "overloaded") if "Draw a circle" in str(request) else replies(request)

    await evaluate(GEOMETRY, {"num_examples": 5}, script)
    async with opened([evaluate.results], tmp_path, ROLLOUTS) as page:
        await page.select_option("[name=outcome]", "error")
        await expect(page.locator("#why")).to_contain_text("overloaded")
        await expect(page.locator("#prompt")).to_contain_text("Draw a circle")
        await page.select_option("[name=outcome]", "failure")
        await page.select_option("[name=sort]", "task")
        await expect(page.locator("#list .task")).to_have_text(["diamond", "ellipse", "square"])
        await page.click("#list :text-is('square')")
        await expect(page.locator("#said")).to_contain_text("draw_shape(x1=100, y1=100, x2=500")
        await expect(page.locator("#said")).to_contain_text("Corners first.")
        await expect(page.locator("#stage g.action polyline")).to_have_attribute(
            "points", "100,100 500,100 500,300 100,300 100,100"
        )
        await expect(page.locator("#stage .target")).to_have_count(1)
        await expect(page.locator("#stage svg")).to_have_attribute("viewBox", "0 0 1920 1080")
        blank = await page.get_attribute("#stage img", "src")
        await page.keyboard.press("ArrowRight")
        await expect(page.locator("#said .text")).to_have_text(
            ['draw_shape({"x1": 1,)', "Another?"]
        )
        assert await page.get_attribute("#stage img", "src") != blank
        await page.keyboard.press("ArrowRight")
        await expect(page.locator("#said")).to_contain_text("Now I submit.")
        await page.keyboard.press("ArrowRight")
        await expect(page.locator("#said .text")).to_have_text("Submitted.")


async def test_content_parts_and_null_fields(tmp_path):
    parts = [
        {"type": "thinking", "thinking": "Hmm."},
        {"type": "text", "text": "Left "},
        {"type": "text", "text": None},
        {"type": "text", "text": "it is."},
    ]
    reply = NULLS | {"role": "assistant", "content": parts, "tool_calls": None}
    row = GAMED | {"completion": [reply], "metrics": {"success": 0, "unmeasured": None}}
    async with opened([write_rows(tmp_path / "run.jsonl", [row])], tmp_path, ROLLOUTS) as page:
        await expect(page.locator("#said .text")).to_have_text(["Left it is.", "Hmm."])


async def test_markup_in_a_reply_shows_as_text_in_a_tree_diff(evaluate, tmp_path):
    markup = "</script><script>document.title = 1</script><img src=x onerror='document.title = 1'>"
    arguments = {"dataset_name": "generated", "num_examples": 1}
    await evaluate(TREE, arguments, in_turn(says(f"<ascii_formatted>{markup}</ascii_formatted>")))
    results = evaluate.results.rename(tmp_path / "<b>.jsonl")
    async with opened([results], tmp_path, ROLLOUTS, (1024, 768)) as page:
        await expect(page.locator("#said")).to_contain_text(markup)
        await expect(page.locator("#diff .extra")).to_have_text(f"+{markup}")
        heights = await page.locator("#diff div").evaluate_all(
            "all => all.map(e => e.offsetHeight)"
        )
        assert len(heights) > 2 and max(heights) < 25
        await expect(page.locator(".run h2")).to_contain_text("<b>")
        assert await page.title() == "sightgym report"


async def test_a_line_of_a_tree_in_a_reply_does_not_wrap(tmp_path):
    row = TREED | {"completion": [says(f"app\n└── {'a long name ' * 20}")]}
    results = write_rows(tmp_path / "run.jsonl", [row])
    async with opened([results], tmp_path, ROLLOUTS, (1024, 768)) as page:
        assert (await page.locator("#said :text('a long name')").bounding_box())["height"] < 25


async def test_a_long_pruned_game_has_a_picture_for_each_reply_and_ways_to_jump(evaluate, tmp_path):
    moves = in_turn(*(says(f"<tool>{way}()</tool>") for way in ("left", "down", "right", "up") * 3))
    await evaluate(GAME, {"num_examples": 1, "max_turns": 12, "max_images": 2}, moves)
    async with opened([evaluate.results], tmp_path, ROLLOUTS) as page:
        await expect(page.locator("#legend .swatch")).to_have_text(["its action"])
        await page.keyboard.press("Shift+ArrowRight")
        await expect(page.locator("#jump")).to_have_value("11")
        await page.fill("#jump", "6")
        await page.keyboard.press("Enter")
        await expect(page.locator("#said code")).to_have_text("down()")
        await page.locator("#slider").fill("12")
        await expect(page.locator("#said code")).to_have_text("up()")
        await page.locator("#slider").press("End")
        await expect(page.locator("#said")).to_contain_text("All turns were used.")
        assert len(list((tmp_path / "report" / "pictures").iterdir())) >= 10


async def test_the_end_shows_the_recorded_last_picture_or_says_that_there_is_none(tmp_path):
    final = AIMED["prompt"][1]["content"][1]["image_url"]["url"]
    results = write_rows(tmp_path / "run.jsonl", [DRAWN, like(DRAWN, last_picture=final)])
    async with opened([results], tmp_path, f"{ROLLOUTS}&reply=end") as page:
        await expect(page.locator("#legend")).to_contain_text("The last picture that it saw")
        await expect(page.locator("#stage g.action")).to_have_count(1)
        await page.goto(f"{page.url}&rollout=1")
        await expect(page.locator("#legend")).to_contain_text("The final state")
        await expect(page.locator("#stage img")).to_have_js_property("naturalWidth", 448)


async def test_the_address_holds_the_view_and_arrows_leave_a_filter_alone(tmp_path):
    async with opened([many(tmp_path, 330)], tmp_path) as page:
        await page.click("nav :text('Rollouts')")
        await page.select_option("[name=outcome]", "failure")
        await page.select_option("[name=sort]", "highest")
        await page.fill("#search", "TASK")
        await page.click("#more")
        await page.click("#list :text-is('task 300')")
        await page.locator("[name=outcome]").press("ArrowDown")
        await expect(page.locator("#title")).to_have_text("task 303")
        await page.keyboard.press("ArrowRight")
        for _ in range(2):
            await expect(page.locator("#title")).to_have_text("task 303")
            await expect(page.locator("#said")).to_contain_text("click(x=3, y=4)")
            await expect(page.locator("[name=outcome]")).to_have_value("failure")
            await expect(page.locator("#search")).to_have_value("TASK")
            await expect(page.locator("#list [aria-selected]")).to_be_in_viewport()
            await page.reload()


async def test_search_finds_replies_and_runs_and_no_match_shows_no_rollout(tmp_path):
    *earlier, reply, result = AIMED["completion"]
    blocks = {"thinking_blocks": [{"type": "thinking", "thinking": "Is it a Tomato (or not?"}]}
    wondering = like(AIMED, task_id="odd") | {"completion": [*earlier, reply | blocks, result]}
    results = [many(tmp_path), write_rows(tmp_path / "tuned.jsonl", [AIMED, wondering])]
    async with opened(results, tmp_path, ROLLOUTS) as page:
        await page.keyboard.press("/")
        await page.keyboard.type("tomato (or")
        await expect(page.locator("#list .task")).to_have_text(["odd"])
        await expect(page.locator("#said mark")).to_have_text(["Tomato", "(or"])
        await page.fill("#search", "tuned")
        await expect(page.locator("#count")).to_have_text("2 of 32 rollouts")
        await page.fill("#search", "cucumber")
        await expect(page.locator("#absent")).to_have_text("No rollout matches.")
        await expect(page.locator("#viewer")).to_be_hidden()
        await page.click("#clear")
        await expect(page.locator("#title")).to_have_text("task 0")


@pytest.mark.parametrize("missing", ["pictures", "rollouts"])
async def test_a_page_without_its_folders_says_so(tmp_path, missing):
    async with opened([many(tmp_path)], tmp_path) as page:
        shutil.rmtree(tmp_path / "report" / missing)
        await page.click("nav :text('Rollouts')")
        await expect(page.locator("#absent")).to_contain_text("send the whole folder")
        await expect(page.locator("#viewer")).to_be_hidden()


async def test_at_every_width_the_list_and_the_picture_stay_in_view(tmp_path):
    why = "a long explanation of what fell short, " * 3
    rows = [like(row, why=why, task_id=f"{at}") for at, row in enumerate([AIMED, DRAWN, GAMED] * 4)]
    cut_off = """() => [...document.querySelectorAll("html, main, section, #list *")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.outerHTML)"""
    async with opened([write_rows(tmp_path / "run.jsonl", rows)], tmp_path) as page:
        for width in (1000, 1024, 1500):
            await page.set_viewport_size({"width": width, "height": 700})
            await page.click("nav :text('Scores')")
            assert await page.evaluate(cut_off) == []
            await page.click("nav :text('Rollouts')")
            await page.click("#list :text-is('0')")
            for at in range(1, 12):
                await page.keyboard.press("ArrowDown")
                if at < 9:  # the last three are of each kind, and at the foot of the list
                    continue
                await expect(page.locator("#title")).to_have_text(str(at))
                await expect(page.locator("#stage img")).to_be_in_viewport(ratio=1)
            await expect(page.locator("#list [aria-selected]")).to_be_in_viewport(ratio=0.9)
            assert (await page.locator("#stage img").bounding_box())["height"] > 300
            assert await page.evaluate(cut_off) == []
