import io

import pytest
from PIL import Image

import sightgym
from benchmarks.chaos import chaos
from benchmarks.determinism import differences
from benchmarks.miniwob_agreement import ours
from sightgym.computer import Wait
from sightgym.miniwob import pages


@pytest.mark.parametrize(
    ("page", "wrong"), [("choose-list", -1), ("choose-date-easy", -1), ("drag-box", -1)]
)
async def test_scripted_answers_earn_what_the_packages_own_environment_gave(page, wrong):
    assert [(await ours(page, right)).score().metrics["raw_reward"] for right in (1, 0)] == [
        1,
        wrong,
    ]


async def test_only_the_full_reward_is_a_success():
    right, wrong = [(await ours("find-greatest", right)).score() for right in (True, False)]
    assert (right.reward, wrong.reward, wrong.metrics["dense_reward"]) == (1, 0, 0.1)
    assert wrong.why == "The page gave 0.1."


async def test_there_is_no_time_limit():
    episode = await sightgym.make("browser-miniwob", families="focus-text", zoom=1).start(0)
    await episode.play([Wait(seconds=60)])
    await episode.act("press", keys="tab")
    assert (episode.ended, episode.score().reward) == ("finished", 1)


@pytest.mark.parametrize(
    ("arguments", "size"),
    [({"families": "click-test"}, (480, 630)), ({"families": "flight.AA", "zoom": 1}, (375, 667))],
)
async def test_the_picture_is_the_page_at_its_zoom(arguments, size):
    episode = await sightgym.make("browser-miniwob", **arguments).start(0)
    assert Image.open(io.BytesIO(await episode.picture())).size == size and episode.task.prompt


def test_each_registered_page_is_a_family():
    families = {task.family for task in sightgym.make("browser-miniwob").tasks}
    assert len(families) == 125 and len(pages.names()) == 128
    assert all((pages.folder() / pages.path_of(name)).exists() for name in pages.names())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"families": ["flight.AA", "click-test"]}, "flight pages are larger"),
        ({"difficulty": "hard"}, "difficulty would do nothing"),
        ({"screen_size": (448, 448)}, "zoom"),
        ({"zoom": 0}, "zoom"),
    ],
)
def test_arguments_that_cannot_work_fail_at_load(arguments, words):
    with pytest.raises(sightgym.UsageError, match=words):
        sightgym.make("browser-miniwob", **arguments)


def test_a_missing_package_is_named(monkeypatch):
    monkeypatch.setattr(pages, "find_spec", lambda name: None)
    pages.folder.cache_clear()
    with pytest.raises(sightgym.UsageError, match=r"sightgym\[miniwob\]"):
        sightgym.make("browser-miniwob")


async def test_determinism_in_short():
    assert await differences(["form-sequence", "email-inbox"], seeds=2) == {}


async def test_chaos_in_short():
    killed, cancelled, wrong = await chaos(12, 4, kills=3, live=True)
    assert min(killed.values()) >= 1 and cancelled == 1 and not wrong
