"""Faults in the browser never change a result."""

import asyncio
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import sightgym
from benchmarks.chaos import chaos
from benchmarks.processes import chromium_processes, descendants, survivors
from sightgym.audit.run import solved
from sightgym.browser import chromium, page, pool, process
from sightgym.browser.host import App
from sightgym.browser.locate import find_chromium
from tests.helpers import draw, make


async def ending(name="generated geometry"):
    episode = await solved(await make(name).start(0))
    return episode.score(), await episode.picture()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(pool, "STEP_SECONDS", 1)
    monkeypatch.setattr(chromium, "CLOSE_SECONDS", 1)
    monkeypatch.setattr(process, "CLOSE_SECONDS", 1)


@pytest.fixture
def app(tmp_path):
    (tmp_path / "index.html").write_text("""<body><script>
    window.sightgym = {
      echo: (request) => request,
      count: () => (window.steps = (window.steps ?? 0) + 1),
      litter: () => Boolean((window.litter = new WeakRef({}))),
      littered: () => Boolean(litter.deref()),
      fail() { throw new Error("no such shape") },
      spin() { for (;;); },
      reach({ url }) {
        new Image().src = url;
        new WebSocket(url.replace("http", "ws"));
        window.open(url);
        fetch(url).catch(() => {});
        return [url, "file:///etc/hostname", "/../pyproject.toml"].filter((address) => {
          const request = new XMLHttpRequest();
          try { request.open("GET", address, false); request.send(); return true } catch {}
        });
      },
      leave({ url }) { location.href = url },
    }</script>""")
    yield App(tmp_path)
    sightgym.close_browser()


@pytest.mark.parametrize("harm", ["kill", "suspend"])
@pytest.mark.parametrize("victim", ["renderer", "browser"])
async def test_a_step_is_redone_when_a_process_dies_or_hangs(impatient, victim, harm):
    sightgym.close_browser()
    expected = await ending()
    victims = chromium_processes(victim)
    assert victims
    for each in victims:
        getattr(each, harm)()
    assert await asyncio.wait_for(ending(), 60) == expected
    everything = chromium_processes()
    sightgym.close_browser()
    assert not survivors(everything + victims)


async def test_a_dead_renderer_is_noticed_without_waiting_for_a_timeout(monkeypatch):
    monkeypatch.setattr(pool, "STEP_SECONDS", 3600)
    expected = await ending()
    for renderer in chromium_processes("renderer"):
        renderer.kill()
    assert await asyncio.wait_for(ending(), 60) == expected


async def test_chaos_in_short():
    killed, cancelled, wrong = await chaos(120, 32, kills=4)
    assert min(killed.values()) >= 1 and cancelled == 6 and not wrong


@pytest.mark.parametrize(
    ("step", "words"), [("fail", "no such shape"), ("spin", "stopped answering")]
)
async def test_a_step_that_always_fails_takes_no_other_with_it(app, impatient, step, words):
    steps = ["echo"] * 5 + [step] + ["echo"] * 5
    results = await asyncio.gather(*(app.call(each, n=1) for each in steps), return_exceptions=True)
    assert isinstance(results[5], sightgym.InfrastructureError) and words in str(results.pop(5))
    assert results == [{"n": 1}] * 10


async def test_a_failure_that_persists_reaches_every_waiting_step(broken_chromium):
    results = await asyncio.gather(*(ending("2048") for _ in range(200)), return_exceptions=True)
    assert all(
        isinstance(each, sightgym.InfrastructureError) and broken_chromium in str(each)
        for each in results
    )


async def test_a_cancelled_step_changes_nothing_and_loses_no_page():
    episode = await make("geometry").start(0)
    expected = episode.fork()
    await draw(expected, "line", 10, 10, 900, 900)
    await episode.act("select_tool", name="line")
    for pause in range(30):
        step = asyncio.create_task(
            episode.fork().act("draw_shape", x1=5, y1=500, x2=1500, y2=pause)
        )
        await asyncio.sleep(pause / 5000)
        step.cancel()
    step = asyncio.create_task(episode.act("draw_shape", x1=5, y1=500, x2=1500, y2=9))
    await asyncio.sleep(0)
    with pytest.raises(sightgym.UsageError, match="mid-step"):
        await episode.act("submit")
    step.cancel()
    await asyncio.wait([step])
    await asyncio.wait_for(episode.act("draw_shape", x1=10, y1=10, x2=900, y2=900), 30)
    assert (episode.to_json(), await episode.picture()) == (
        expected.to_json(),
        await expected.picture(),
    )


async def test_a_cancelled_step_spares_its_page_and_the_steps_beside_it(app, monkeypatch):
    monkeypatch.setenv("SIGHTGYM_PAGES", "1")
    sightgym.close_browser()
    cancelled, *others = (asyncio.create_task(app.call("count")) for _ in range(4))
    await asyncio.sleep(0)
    cancelled.cancel()
    counts = await asyncio.wait_for(asyncio.gather(*others), 30)
    assert await app.call("count") == counts[0] + 3


async def test_a_busy_page_has_its_garbage_collected(app, monkeypatch):
    await app.call("litter")
    monkeypatch.setattr(page, "BUSY_SECONDS_PER_COLLECTION", 0)
    assert not await app.call("littered")


async def test_a_long_used_page_gives_way_to_a_new_one(app, monkeypatch):
    sightgym.close_browser()
    monkeypatch.setattr(pool, "BUSY_SECONDS_PER_PAGE", 1e-9)
    assert [await app.call("count") for _ in range(8)] == [1] * 8
    assert len(chromium_processes("renderer")) < 5


def test_loops_threads_and_environments_share_one_browser():
    names = ["generated geometry", "generated 2048", "geometry"] * 4
    expected = [asyncio.run(ending(name)) for name in names]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lambda name: asyncio.run(ending(name)), names)) == expected
    assert len(chromium_processes("browser")) == 1


async def test_text_stays_text(app):
    text = '"]); location = "x"; // </script> \\ ${1} \u2028'
    assert await app.call("echo", text=text) == {"text": text}


async def test_a_page_reaches_nothing_and_nothing_listens(app):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        assert await app.call("reach", url=url) == []
        await app.call("leave", url=url)
        server.settimeout(1)
        with pytest.raises(TimeoutError):
            server.accept()
    listening = [
        each
        for descendant in descendants()
        for each in descendant.net_connections()
        if each.status == "LISTEN"
    ]
    assert not listening


def install(path, text="#!/bin/sh\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.delenv("SIGHTGYM_CHROMIUM", raising=False)
    return tmp_path


def test_where_the_browser_is_looked_for(bare_machine, monkeypatch):
    with pytest.raises(sightgym.InfrastructureError, match="playwright install"):
        find_chromium()
    for name in (
        "chromium-1200/chrome-linux64/chrome",
        "chromium",
        "chromium_headless_shell-1148/chrome-linux/headless_shell",
        "chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell",
        "chromium-headless-shell",
    ):
        assert install(bare_machine / name) == find_chromium()
    assert find_chromium(headless=False) == str(bare_machine / "chromium")
    monkeypatch.setenv("SIGHTGYM_CHROMIUM", install(bare_machine / "mine"))
    assert find_chromium() == str(bare_machine / "mine")
    monkeypatch.setenv("SIGHTGYM_CHROMIUM", "missing")
    with pytest.raises(sightgym.InfrastructureError, match="SIGHTGYM_CHROMIUM is 'missing'"):
        find_chromium()


def test_the_path_of_the_browser_is_printed_without_a_warning():
    command = [sys.executable, "-m", "sightgym.browser.locate"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (printed.stdout, printed.stderr) == (f"{find_chromium()}\n", "")


def test_ubuntus_snap_stub_is_passed_over(bare_machine):
    install(bare_machine / "chromium-browser", "#!/bin/sh\n[ -x /snap/bin/chromium ] || exit 1\n")
    (bare_machine / "chromium").symlink_to(install(bare_machine / "snap"))
    with pytest.raises(sightgym.InfrastructureError, match="No Chromium found"):
        find_chromium()
    assert install(bare_machine / "chromium-1200/chrome-linux64/chrome") == find_chromium()


async def test_a_failed_launch_says_its_cause_in_a_few_lines(app, tmp_path, monkeypatch):
    # What a full Chromium prints when TMPDIR is long. The headless shell has no such socket.
    noise = "echo '[1:1:0101/000000.1:ERROR:bus.cc:408] Failed to connect to the bus' >&2\n" * 40
    fatal = "echo '[1:1:0101/000000.2:FATAL:singleton.cc:313] Socket path too long: /x.' >&2\n"
    monkeypatch.setenv("SIGHTGYM_CHROMIUM", install(tmp_path / "full", noise + fatal + noise))
    sightgym.close_browser()
    with pytest.raises(sightgym.InfrastructureError, match=r"too long: /x.\nSet TMPDIR") as failure:
        await app.call("echo")
    assert len(str(failure.value)) < 300
