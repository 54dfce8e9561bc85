"""`sightgym play`, with a real mouse and keyboard in Chromium."""

import asyncio
import json
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from playwright.async_api import expect

import sightgym
from sightgym.play.server import serving
from sightgym.play.sitting import Sitting
from sightgym.report.build import write_report
from sightgym.report.results import read_rollouts
from tests.desk import Desk
from tests.helpers import AIM, make
from tests.reports import opened, visited


@asynccontextmanager
async def playing(environment, folder):
    sitting = Sitting(environment, folder / "results.jsonl")
    async with serving(sitting) as address, visited(address, (1100, 750)) as page:
        await used(page, 0)
        yield page


async def used(page, turns):
    await expect(page.locator("[aria-busy=false] #calls li")).to_have_count(turns)
    await expect(page.locator("body")).to_have_attribute("aria-busy", "false")


async def at(page, x, y):
    """Where a pixel of the picture is in the window."""
    picture = page.locator("#stage img")
    box = await picture.bounding_box()
    width, height = await picture.evaluate("each => [each.naturalWidth, each.naturalHeight]")
    scale = min(box["width"] / width, box["height"] / height)
    return (
        box["x"] + box["width"] / 2 + (x - width / 2) * scale,
        box["y"] + box["height"] / 2 + (y - height / 2) * scale,
    )


async def drag(page, start, end):
    await page.mouse.move(*await at(page, *start))
    await page.mouse.down()
    await page.mouse.move(*await at(page, *end), steps=4)
    await page.mouse.up()


@pytest.mark.parametrize("coordinates", ["pixels", "normalized_yx"])
async def test_clicks_are_played_saved_and_open_in_the_report(tmp_path, coordinates):
    environment = make("aim", num_examples=2, max_turns=2, coordinates=coordinates)
    async with playing(environment, tmp_path) as page:
        for turn, target in enumerate(environment.tasks[0].targets, 1):
            await page.mouse.click(*await at(page, *target))
            await used(page, turn)
        await expect(page.locator("#end h2")).to_have_text("Solved reward 1.00")
        await page.keyboard.press("Enter")
        await expect(page.locator("#progress")).to_have_text("Task 2 of 2")
        await page.reload()
        await page.click("#give-up")
        await expect(page.locator("#last")).to_be_visible()
    first, second = read_rollouts(tmp_path / "results.jsonl")
    assert (first.reward, second.reward, second.info["ended"]) == (1, 0, "gave_up")
    assert (await sightgym.restore(first.info["episode"])).score().success
    async with opened([tmp_path], tmp_path, "view=rollouts") as page:
        await expect(page.locator("#list b:last-of-type")).to_have_text(["1.00", "0.00"])
        await expect(page.locator("#stage g.action")).to_have_count(1)


async def test_geometry_is_drawn_by_dragging(tmp_path):
    async with playing(make("geometry", num_examples=1), tmp_path) as page:
        await drag(page, (300, 300), (900, 700))
        await expect(page.locator("#calls .refused")).to_contain_text("No tool is selected")
        await page.click("button:text-is('rectangle')")
        await used(page, 2)
        await drag(page, (300, 300), (900, 700))
        await used(page, 3)
        await page.click("button:text-is('submit')")
        await expect(page.locator("#verdict")).to_have_text("Solved")


async def test_2048_is_played_with_the_arrow_keys(tmp_path):
    environment = make("generated 2048", num_examples=1)
    twin = await environment.start(0)
    async with playing(environment, tmp_path) as page:
        while not twin.done:
            (action,) = (await twin.play(twin.solution())).actions
            await page.keyboard.press(f"Arrow{action.tool.title()}")
            await used(page, twin.turns_spent)
        await expect(page.locator("#verdict")).to_have_text("Solved")


async def test_a_tree_is_typed(tmp_path):
    environment = make("tree", num_examples=1, difficulty="easy")
    async with playing(environment, tmp_path) as page:
        await page.keyboard.type(environment.tasks[0].reference)
        await page.keyboard.press("Control+Enter")
        await expect(page.locator("#verdict")).to_have_text("Solved")


async def test_every_gesture_reaches_an_outside_environments_tools(tmp_path):
    async with playing(Desk.load({"num_examples": 1}), tmp_path) as page:
        spot = await at(page, 100, 200)

        async def shifted_right_click():
            await page.keyboard.down("Shift")
            await page.mouse.click(*spot, button="right")
            await page.keyboard.up("Shift")

        async def path():
            await page.click("button:has-text('trace')")
            for point in ((20, 20), (50, 20), (50, 90)):
                await page.mouse.click(*await at(page, *point))
            await page.keyboard.press("Enter")

        gestures = [
            lambda: page.mouse.dblclick(*spot),
            shifted_right_click,
            lambda: page.mouse.wheel(0, 120),
            lambda: drag(page, (20, 30), (300, 400)),
            lambda: page.keyboard.type('a "<b>"\n'),
            lambda: page.keyboard.press("Control+a"),
            path,
        ]
        for turn, gesture in enumerate(gestures, 1):
            await gesture()
            await used(page, turn)
        await page.click("#give-up")
        await expect(page.locator("#end")).to_be_visible()
    (rollout,) = read_rollouts(tmp_path / "results.jsonl")
    sent = [each["tool_calls"][0]["function"] for each in rollout.messages if "tool_calls" in each]
    # The window's pixels are not the picture's, so a point may be off by one.
    tens = [re.sub(r"\d{2,}", lambda n: str(round(int(n[0]), -1)), c["arguments"]) for c in sent]
    assert [(call["name"], json.loads(text)) for call, text in zip(sent, tens)] == [
        ("click", {"x": 100, "y": 200, "count": 2}),
        ("click", {"x": 100, "y": 200, "button": "right", "keys": ["shift"]}),
        ("scroll", {"x": 100, "y": 200, "dy": 120}),
        ("drag", {"x1": 20, "y1": 30, "x2": 300, "y2": 400}),
        ("type", {"text": 'a "<b>"'}),
        ("press", {"keys": "ctrl+a"}),
        ("trace", {"points": [[20, 20], [50, 20], [50, 90]]}),
    ]


async def test_a_real_page_is_played_and_its_report_needs_no_browser(tmp_path, request):
    environment = sightgym.make("browser-miniwob", families="enter-text", num_examples=1)
    async with playing(environment, tmp_path) as page:
        word = (await page.inner_text("#prompt")).split('"')[1]
        for turn, keys in enumerate((["Tab"], [*word, "Enter"], ["Tab"], ["Enter"]), 1):
            for key in keys:
                await page.keyboard.press(key)
            await used(page, turn)
        await expect(page.locator("#end h2")).to_have_text("Solved reward 1.00")
    request.getfixturevalue("broken_chromium")
    report = write_report([tmp_path], tmp_path / "report")
    assert 'class="notice"' not in report.read_text()
    shown = (report.parent / "rollouts/0.js").read_text()
    assert json.dumps(f'type "{word}"') in shown and "The final state" in shown


async def test_a_sitting_at_a_frozen_suite_is_saved_under_its_name(tmp_path):
    sitting = Sitting(sightgym.make("sightgym-suite", suite="sight-1"), tmp_path / "results.jsonl")
    await sitting.next_task()
    await sitting.give_up()
    (rollout,) = read_rollouts(sitting.results)
    assert rollout.info["suite"] == "sight-1"


async def test_other_sites_stale_tabs_and_bad_moves_spend_no_turn(tmp_path):
    sitting = Sitting(make("aim", num_examples=1), tmp_path / "results.jsonl")
    click = {"revision": 1, "kind": "act", "tool": "click", "arguments": {"x": 1, "y": 1}}
    async with serving(sitting) as address, aiohttp.ClientSession() as http:
        state, without_secret = f"{address}state", f"{address.rsplit('/', 2)[0]}/state"
        for status, url, move, headers in [
            (403, state, click, {"Origin": "http://other.example"}),
            (403, state, click, {"Origin": "null"}),
            (403, state, click, {"Host": "other.example", "Origin": "http://other.example"}),
            (404, without_secret, click, {}),
            (400, state, click | {"revision": 0}, {}),
            (400, state, click | {"kind": "next_task"}, {}),
            (400, state, click | {"tool": "fly"}, {}),
            (400, state, click | {"arguments": {"x": "left"}}, {}),
            (400, state, [], {}),
        ]:
            async with http.post(url, json=move, headers=headers) as response:
                assert response.status == status
        async with http.post(state, json=click) as response:
            shown = await response.json()
    assert len(shown["calls"]) == 1 and shown["end"] is None


async def test_the_command_prints_its_address_and_stops_on_ctrl_c(tmp_path):
    program = Path(sys.executable).with_name("sightgym")
    process = await asyncio.create_subprocess_exec(
        program, "play", AIM, cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        address = (await process.stdout.readline()).decode().removeprefix("Open ").strip()
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            await http.post(f"{address}state", json={"revision": 1, "kind": "give_up"})
    finally:
        process.send_signal(signal.SIGINT)
    assert "Solved 0 of 1" in (await process.stdout.read()).decode()
    assert await process.wait() == 0
    assert len(list(tmp_path.glob("sightgym-play/aim-labs-*/results.jsonl"))) == 1
