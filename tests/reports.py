"""Results to make reports of, and a report opened from disk in real Chromium."""

import json
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.baseline import plain_browser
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
async def opened(results, folder, address="", size=(1500, 900)):
    index, problems = write_report(results, folder / "report"), []
    async with plain_browser() as browser:
        page = await browser.new_page(viewport=dict(zip(("width", "height"), size)))
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "request", lambda request: request.url.startswith("file:") or problems.append(request)
        )
        await page.goto(f"{index.as_uri()}#{address}")
        yield page
    assert not problems
