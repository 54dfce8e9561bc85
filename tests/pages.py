"""An environment made of any HTML, whose report is what the page has passed to `log`."""

import io
from pathlib import Path

from PIL import Image

import sightgym
from sightgym.computer import Page, PageEnvironment, PageOptions
from sightgym.core.saved import SavedEpisode

PRELUDE = """<!doctype html>
<script>window.logged = []; log = (...each) => logged.push(...each)</script>
<style>body { margin: 0 } .at { position: absolute; left: 0; top: 0; width: 200px; height: 40px;
box-sizing: border-box }</style>"""
MODULE = "export const report = () => window.logged ?? location.pathname;"


class ScrapTask(sightgym.Task):
    html: str
    others: dict[str, str]
    folder: Path | None
    in_place: bool


class Scrap(PageEnvironment):
    id = "scrap"
    options_type = PageOptions
    task_type = ScrapTask

    def generate(self, label):
        return scrap_task("")

    def page(self, task):
        files = {"index.html": PRELUDE + task.html, "task.js": MODULE, **task.others}
        return Page(folder=task.folder, files=files, data=task.id, in_place=task.in_place)

    def judge(self, task, state, actions):
        return sightgym.Verdict(bool(state.report), float(bool(state.report)))


def scrap_task(html, others=(), id="0", folder=None, in_place=False):
    fields = {"family": "scrap", "difficulty": "medium", "prompt": "", "budget": 100}
    return ScrapTask(
        id=id, html=html, others=dict(others), folder=folder, in_place=in_place, **fields
    )


async def open_page(html, others=(), headless=True, zoom=1, **task):
    environment = Scrap.load({"screen_size": (448, 448), "headless": headless})
    environment.zoom = zoom
    return await environment.start(scrap_task(html, others, **task))


async def play(episode, *calls):
    """Returns what the model is told of the last call."""
    return [await episode.play([call]) for call in calls][-1].actions[0].message


async def logged(html, *calls, others=()):
    episode = await open_page(html, others)
    if calls:
        await play(episode, *calls)
    return episode.state.report


async def colour_at(episode, x, y):
    return Image.open(io.BytesIO(await episode.picture())).convert("RGB").getpixel((x, y))


async def replayed(episode):
    """The same episode in a new browser, with nothing remembered."""
    sightgym.close_browser()
    return await sightgym.Episode.replay(episode.environment, SavedEpisode.read(episode.to_json()))
