import logging
import math
from random import Random

import numpy as np
import pytest
from scipy import ndimage

from sightgym.audit.run import solved
from tests.helpers import AIM, calls, converse, make, pictures, pixels, refuses, says
from tests.pixel_players import aimer


@pytest.mark.parametrize("tool_format", ["native", "xml"])
@pytest.mark.parametrize("coordinates", ["pixels", "normalized"])
async def test_a_player_with_only_pixels_hits_all_20(evaluate, coordinates, tool_format):
    arguments = {"coordinates": coordinates, "tool_format": tool_format, "difficulty": "hard"}
    (rollout,) = await evaluate(AIM, arguments | {"num_examples": 1}, aimer)
    assert (rollout.reward, rollout.metrics["total_hits"], rollout.metrics["total_attempts"]) == (
        1,
        20,
        20,
    )
    assert rollout.metrics["average_distance"] < 1.5


async def test_a_server_that_takes_one_image_sees_a_whole_game(evaluate):
    def script(request):
        return (
            aimer(request) if len(pictures(request["messages"])) == 1 else refuses(400, "one image")
        )

    (rollout,) = await evaluate(AIM, {"max_images": 1, "num_examples": 1}, script)
    assert (rollout.error, rollout.reward, len(pictures(rollout.messages))) == (None, 1, 20)


@pytest.mark.parametrize(("difficulty", "radius"), [("easy", 100), ("medium", 60), ("hard", 35)])
async def test_the_disc_that_is_seen_is_the_one_that_is_scored(difficulty, radius):
    episode = await make("aim", difficulty=difficulty).start(0)
    picture, (x, y) = pixels(await episode.picture()), episode.task.targets[0]
    ys, xs = np.nonzero(picture[..., 1] == 0)
    assert picture.shape == (768, 1024, 3)
    assert (xs.min(), xs.max(), ys.min(), ys.max()) == (
        x - radius,
        x + radius,
        y - radius,
        y + radius,
    )
    rows, columns = np.indices(picture.shape[:2])
    assert ((picture[..., 1] == 0) == (np.hypot(columns - x, rows - y) <= radius)).all()
    assert (await episode.fork().act("click", x=x + radius, y=y)).message == "Hit."
    assert (await episode.fork().act("click", x=x + radius + 1, y=y)).message == "Miss."


@pytest.mark.parametrize("size", [(448, 448), (1024, 768), (448, 4096), (4096, 4096)])
def test_the_centre_is_no_better_a_guess_on_another_screen(size):
    games = make("aim", difficulty="easy", screen_size=size).tasks
    centre = size[0] / 2, size[1] / 2
    hits = [math.dist(centre, target) <= game.radius for game in games for target in game.targets]
    assert 0.04 < np.mean(hits) < 0.1


@pytest.mark.parametrize("size", [(448, 448), (1024, 768)])
async def test_an_expert_picture_has_one_whole_red_disc_among_separate_look_alikes(size):
    episode = await make("aim", difficulty="expert", screen_size=size, max_turns=4).start(0)
    while not episode.done:
        picture = pixels(await episode.picture())
        shapes, count = ndimage.label(picture.sum(axis=2) < 3 * 255, np.ones((3, 3)))
        boxes = ndimage.find_objects(shapes)
        disc = np.hypot(*np.mgrid[-7:8, -7:8]) <= 7
        (box,) = [each for each in boxes if np.array_equal(picture[each][..., 1] == 0, disc)]
        assert count > 100 and all(max(picture[each].shape) <= 15 for each in boxes)
        await episode.act("click", x=box[1].start + 7, y=box[0].start + 7)
    assert episode.score().success


async def test_every_target_counts_and_only_a_replys_first_click():
    conversation = await converse(make("aim"))
    (x, y), (next_x, next_y) = conversation.episode.task.targets[:2]
    assert conversation.request[1]["content"][0]["text"] == "Turn 1/20 - Click the target:"
    await conversation.answer(
        calls(("click", {"x": x, "y": y}), ("click", {"x": next_x, "y": next_y}))
    )
    (answer,) = await conversation.answer(says("I am done."))
    assert answer["content"][0]["text"].endswith("Turn 3/20 - Click the target:")
    score = conversation.episode.score()
    assert (score.reward, score.metrics["total_attempts"]) == (1 / 20, 1)


async def test_with_no_click_the_distance_is_the_diagonal():
    assert (await make("aim").start(0)).score().metrics["average_distance"] == math.hypot(1024, 768)


async def test_answers_in_the_other_convention_get_one_warning(caplog):
    environment = make("aim")
    with caplog.at_level(logging.WARNING):
        await solved(await environment.start(5))
        assert not caplog.text
        for index in range(4):
            episode = await environment.start(index)
            for x, y in episode.task.targets:
                await episode.act("click", x=x / 1.024, y=y / 0.768)
    metrics = episode.score().metrics
    assert metrics["hits_in_other_coordinates"] == 20 > 2 * metrics["total_hits"]
    assert caplog.text.count('coordinates="normalized"') == 1


async def test_lucky_clicks_are_not_taken_for_other_coordinates(caplog):
    for rng in map(Random, range(10)):
        environment = make("aim", difficulty="easy", num_examples=60)
        for task in environment.tasks:
            episode = await environment.start(task)
            while not episode.done:
                await episode.act("click", x=rng.randrange(1000), y=rng.randrange(768))
    assert not caplog.text


async def test_games_of_one_task_keep_their_own_demo_pictures(tmp_path):
    environment = make("aim", demo=True, demo_output=tmp_path / "clicks", max_turns=3)
    for _ in range(2):
        episode = await environment.start(0)
        await episode.act("click", x=0, y=0)
        await episode.act("click")
        await solved(episode)
    names = sorted(path.name for path in tmp_path.rglob("*.png"))
    assert names == sorted(["turn-001-miss.png", "turn-002-no-click.png", "turn-003-hit.png"] * 2)
