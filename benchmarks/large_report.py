"""Builds reports of 500 and 5,000 rollouts, and times the larger one's opening in Chromium."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from pathlib import Path

from benchmarks.baseline import plain_browser
from sightgym import make
from sightgym.adapters.evaluate import evaluate
from sightgym.core.png import decode_picture
from sightgym.scripted_server import reference_script, scripted_server

BUILD = """
import re, sys
from pathlib import Path
from sightgym.report.build import write_report
write_report([Path(sys.argv[1])], Path(sys.argv[2]))
print(int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) // 1024)
"""


def write_results(rows, count, path):
    """Repeats real rollouts under new ids. A tail makes every picture a different file."""
    with path.open("w") as file:
        for number in range(count):
            row = json.loads(json.dumps(rows[number % len(rows)]))
            row["info"]["task_id"] += f"-{number}"
            for message in row["prompt"] + row["completion"]:
                if isinstance(message["content"], list):
                    image = message["content"][-1]["image_url"]
                    image["url"] = (
                        "data:image/png;base64,"
                        + b64encode(decode_picture(image["url"]) + os.urandom(8)).decode()
                    )
            file.write(json.dumps(row) + "\n")


async def main(folder):
    arguments = {"tasks": "generated", "num_examples": 39, "difficulty": ["easy", "medium", "hard"]}
    with scripted_server(
        await reference_script(make("excaligym-geometry", **arguments), range(39))
    ) as url:
        rows = await evaluate("excaligym-geometry", arguments, url, classic=True)
    results = folder / "results.jsonl"
    for count in (500, 5000):
        write_results(rows, count, results)
        started = time.perf_counter()
        peak = int(
            subprocess.check_output([sys.executable, "-c", BUILD, results, folder / "report"])
        )
        size, seconds = results.stat().st_size / 2**20, time.perf_counter() - started
        print(
            f"{count:,} rollouts, {size:.0f} MB of results: built in {seconds:.1f} s and {peak} MB"
        )
    async with plain_browser() as browser:
        page = await browser.new_page()
        started = time.perf_counter()
        await page.goto((folder / "report" / "index.html").as_uri() + "#view=rollouts")
        await page.wait_for_function("document.querySelector('#stage img').naturalWidth > 0")
        print(f"Opened, with the first rollout shown, in {time.perf_counter() - started:.2f} s")
        started = time.perf_counter()
        await page.fill("#search", "draw_shape")
        await page.wait_for_selector("#count:text-matches('^[1-9]')")
        print(f"Searched every reply in {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
