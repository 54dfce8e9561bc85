"""A live page is only a cache: whatever happens to it, an episode stays the same."""

import asyncio
import io
import os
import subprocess
import sys
from collections import Counter

import pytest
from PIL import Image

import sightgym
from benchmarks.frameworks import ROOT
from benchmarks.processes import chromium_processes
from sightgym.browser import shelf
from sightgym.browser.live import LivePage
from sightgym.browser.locate import find_chromium
from sightgym.computer import Click, Page, Press, Type
from tests.pages import open_page, play, replayed

APP = """<input class=at><p id=p style="margin-top: 50px"></p><script>
onclick = oninput = () =>
  setTimeout(() => { log(Math.random(), Date.now()); p.append(logged.at(-2), " ") }, 50)
</script>"""
CALLS = Click(x=20, y=20), Type(text="ab"), Press(keys="backspace")


@pytest.fixture
def live_pages(monkeypatch):
    def cap(count):
        monkeypatch.setenv("SIGHTGYM_LIVE_PAGES", str(count))
        sightgym.close_browser()

    yield cap
    sightgym.close_browser()


@pytest.fixture
def work(monkeypatch):
    """Counts what live pages are made to do."""
    counts = Counter()
    for name in ("start", "perform", "picture"):
        method = getattr(LivePage, name)

        def counted(*arguments, name=name, method=method):
            counts[name] += 1
            return method(*arguments)

        monkeypatch.setattr(LivePage, name, counted)
    return counts


async def film(id):
    episode = await open_page(APP, id=str(id))
    pictures = [await episode.picture()]
    for call in CALLS[: 1 + id % 2]:
        await play(episode, call)
        pictures.append(await episode.picture())
    return pictures, episode.to_json()


async def test_interleaved_episodes_on_two_pages_equal_each_one_alone(live_pages, work):
    live_pages(2)
    together = await asyncio.gather(*map(film, range(12)))
    assert work["start"] > 12
    live_pages(2)
    assert together == [await film(id) for id in range(12)]


async def test_a_fork_and_a_restored_episode_go_their_own_ways():
    episode = await open_page(APP)
    await play(episode, *CALLS[:2])
    fork = episode.fork()
    await play(episode, Type(text="c"))
    await play(fork, CALLS[2])
    pictures = await episode.picture(), await fork.picture()
    assert pictures[0] != pictures[1]
    assert pictures == (await (await replayed(episode)).picture(), await fork.picture())


@pytest.mark.parametrize("victim", ["renderer", "browser"])
async def test_an_episode_outlives_its_page(victim):
    episode = await open_page(APP)
    await play(episode, CALLS[0])
    calm = episode.fork()
    await play(calm, *CALLS[1:])
    await play(episode, CALLS[1])
    for process in chromium_processes(victim):
        process.kill()
    await play(episode, CALLS[2])
    assert episode.to_json() == calm.to_json()


async def test_pictures_are_taken_only_when_asked_for_and_a_group_shares_its_first(work):
    group = await asyncio.gather(*(open_page(APP, id="group") for _ in range(8)))
    assert work == {"start": 1}
    assert len(set(await asyncio.gather(*(episode.picture() for episode in group)))) == 1
    await group[0].play(CALLS)
    await group[0].picture()
    assert work == {"start": 1, "perform": 3, "picture": 2}


async def test_episodes_that_come_round_in_turn_keep_most_of_their_pages(live_pages, work):
    live_pages(6)
    episodes = [await open_page(APP, id=str(id)) for id in range(7)]
    for _ in range(3):
        for episode in episodes:
            await play(episode, CALLS[0])
            await episode.picture()
    assert work["start"] <= 7 + 6  # least-recently-used would replay at each of the 21 steps


async def test_a_page_that_is_not_deterministic_gives_an_error_that_names_the_step():
    # Each live page has a host name of its own.
    for script, words in [
        ("log(origin)", "state after step 2"),
        ("p.append(origin)", "picture after step 2"),
    ]:
        episode = await open_page(f"<p id=p></p><script>onkeydown = () => {script}</script>")
        await play(episode, CALLS[0], CALLS[2])
        await episode.picture()
        before = episode.to_json()
        sightgym.close_browser()
        with pytest.raises(sightgym.InfrastructureError, match=f"not deterministic.* {words}"):
            await play(episode, CALLS[0])
        assert episode.to_json() == before


async def test_the_default_cap_goes_by_memory(monkeypatch, work):
    monkeypatch.setattr(shelf, "MEGABYTES", 2 * Page().megabytes)
    sightgym.close_browser()
    episodes = [await open_page(APP, id=str(id)) for id in range(3)]
    for episode in episodes:
        await play(episode, CALLS[0])
        await episode.picture()
    assert 3 < work["start"] < 6


async def test_pages_share_their_renderers(monkeypatch):
    monkeypatch.setenv("SIGHTGYM_PAGES", "2")
    sightgym.close_browser()
    episodes = await asyncio.gather(*(open_page(APP, id=str(id)) for id in range(6)))
    assert len(episodes) > len(chromium_processes("renderer")) == 2


async def watch():
    episodes = [await open_page(APP, headless=headless) for headless in (True, False)]
    for episode in episodes:
        await play(episode, *CALLS)
    assert episodes[0].state.report == episodes[1].state.report
    pictures = [Image.open(io.BytesIO(await each.picture())).convert("RGB") for each in episodes]
    assert pictures[0].tobytes() == pictures[1].tobytes()


@pytest.mark.skipif(
    not os.environ.get("CI"), reason="needs Xvfb and the full Chromium; .ci/run installs both"
)
def test_a_window_shows_the_same_episode():
    program = f"import asyncio, {__name__} as test; asyncio.run(test.watch())"
    command = ["xvfb-run", "--auto-servernum", sys.executable, "-c", program]
    subprocess.run(command, check=True, cwd=ROOT, timeout=120)


@pytest.mark.skipif(not os.environ.get("CI"), reason="needs the full Chromium; .ci/run installs it")
async def test_a_full_browser_serves_where_there_is_no_headless_shell(monkeypatch):
    episode = await open_page(APP, zoom=2)
    await play(episode, *CALLS)
    picture = await episode.picture()
    monkeypatch.setenv("SIGHTGYM_CHROMIUM", find_chromium(headless=False))
    try:
        assert await (await replayed(episode)).picture() == picture
    finally:
        sightgym.close_browser()
