"""Results to make reports of, and a report opened from disk in real Chromium."""

import json
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

from sightgym.browser.locate import find_chromium
from sightgym.report.build import write_report

STORED = Path(__file__).with_name("stored_format_1")


def stored_rows(name="results.jsonl"):
    """One each of aim-labs, geometry, 2048 and ascii-tree."""
    return [json.loads(line) for line in (STORED / name).read_text().splitlines()]


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def like(row, reward=None, **info):
    """A classic row with another reward, or other statements."""
    scores = {} if reward is None else {"reward": reward, "metrics": {"success": reward == 1}}
    return row | scores | {"info": row["info"] | info}


@asynccontextmanager
async def visited(address, size=(1500, 900)):
    """A page that must raise no error, and ask for nothing outside its own folder."""
    problems, folder = [], address.partition("#")[0].rpartition("/")[0]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        page = await browser.new_page(viewport=dict(zip(("width", "height"), size)))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda each: each.url.startswith(folder) or problems.append(each))
        await page.goto(address)
        yield page
        await browser.close()
    assert not problems


def opened(results, folder, address="", size=(1500, 900)):
    return visited(f"{write_report(results, folder / 'report').as_uri()}#{address}", size)
