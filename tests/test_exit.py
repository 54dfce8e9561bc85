"""However Python ends or forks, nothing of the browser is left behind or disturbed."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from benchmarks.processes import chromium_processes, descendants, survivors

PRELUDE = """
import asyncio, os, sys, time, sightgym

async def play():
    episode = await sightgym.make("browser-2048", tasks="generated").start(0)
    while not episode.done:
        await episode.play(episode.solution())
    assert episode.score().success

def pause():
    print("ready", flush=True)
    sys.stdin.readline()

asyncio.run(play())
"""


@pytest.fixture
def start(tmp_path_factory):
    temporary = tmp_path_factory.mktemp("t")  # short, since Chromium puts a socket in it

    def run(program):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, "-W", "default", "-c", PRELUDE + program],
            env=os.environ | {"TMPDIR": str(temporary)},
            text=True,
            start_new_session=True,
            **pipes,
        )
        assert process.stdout.readline() == "ready\n", process.stderr.read()
        assert chromium_processes(root=psutil.Process(process.pid)) and list(temporary.iterdir())
        return process, descendants(psutil.Process(process.pid))

    yield run
    assert not list(temporary.iterdir())


def test_a_normal_exit_is_silent_and_waits_for_the_browser(start):
    process, tree = start("pause()")
    browser = chromium_processes("browser", psutil.Process(process.pid))
    process.stdin.write("\n")
    process.stdin.flush()
    assert process.wait(30) == 0 and not survivors(browser, seconds=0)
    assert process.communicate() == ("", "") and not survivors(tree)


def test_an_exit_in_mid_step_is_silent(start):
    process, tree = start("""
pause()
async def leave():
    games = [asyncio.create_task(play()) for _ in range(50)]
    await asyncio.sleep(0.05)
asyncio.run(leave())
""")
    assert process.communicate("\n", 30) == ("", "") and not survivors(tree)


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_nothing(start, how):
    process, tree = start("print('ready', flush=True)\nwhile True: asyncio.run(play())")
    # A terminal sends Ctrl-C to the whole process group.
    (os.killpg if how == "SIGINT" else os.kill)(process.pid, getattr(signal, how))
    process.communicate(timeout=30)
    assert not survivors(tree)


def test_a_forked_child_starts_its_own_browser_and_spares_its_parents(start):
    process, tree = start("""
import psutil, warnings
warnings.simplefilter("ignore", DeprecationWarning)  # about forking with threads
before = psutil.Process().children()
if os.fork() == 0:
    asyncio.run(asyncio.wait_for(play(), 30))
    sys.exit()
assert os.wait()[1] == 0
asyncio.run(asyncio.wait_for(play(), 5))
assert psutil.Process().children() == before
pause()
""")
    assert process.communicate("\n", 30) == ("", "") and not survivors(tree)


def test_a_child_that_outlives_its_parent_does_not_keep_the_parents_browser(start):
    process, tree = start("""
if os.fork() == 0:
    pause()
    os._exit(0)
time.sleep(60)
""")
    (child,) = [each for each in tree if each.exe() == psutil.Process(process.pid).exe()]
    process.kill()
    try:
        assert not survivors(set(tree) - {child})
    finally:
        process.communicate("\n", 30)


def test_the_browser_starts_after_verifiers_has_installed_uvloop(start):
    process, _ = start("""
import uvloop
sightgym.close_browser()
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
asyncio.run(play())
pause()
""")
    process.communicate("\n", 30)
    assert process.returncode == 0
