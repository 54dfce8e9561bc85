import asyncio
import logging
import math
from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import sightgym
from benchmarks.baseline import plain_2048, plain_browser
from sightgym.audit.run import solved
from sightgym.game2048 import model
from sightgym.game2048.game import Game
from sightgym.game2048.solver import greedy_line, sure_moves
from tests.helpers import (
    GAME,
    calls,
    converse,
    make,
    pictures,
    pixels,
    refuses,
    says,
    turn_of,
)
from tests.pixel_players import slider

EMPTY = (0, 0, 0, 0)
rows = st.tuples(*[st.sampled_from([0, 0, 2, 2, 4, 8, 2048])] * 4)
boards = st.tuples(*[rows] * 4)


async def press(board, direction, seed=1):
    return await (await Game.start(seed, board)).press(direction)


def differences(first, second):
    return [(x, y, second[y][x]) for y in range(4) for x in range(4) if first[y][x] != second[y][x]]


@pytest.mark.parametrize(
    ("row", "direction", "slid", "score"),
    [
        ((2, 2, 2, 2), "left", (4, 4, 0, 0), 8),
        ((2, 2, 4, 0), "left", (4, 4, 0, 0), 4),
        ((4, 2, 2, 0), "left", (4, 4, 0, 0), 4),
        ((2, 2, 2, 0), "right", (0, 0, 2, 4), 4),
        ((8, 0, 0, 8), "right", (0, 0, 0, 16), 16),
    ],
)
async def test_worked_moves(row, direction, slid, score):
    game = await press((row, EMPTY, EMPTY, EMPTY), direction)
    ((x, y, tile),) = differences((slid, EMPTY, EMPTY, EMPTY), game.board)
    assert tile in (2, 4) and (y > 0 or slid[x] == 0) and game.score == score


async def test_a_blocked_move_spawns_nothing():
    game = await Game.start(1, ((2, 4, 0, 0), EMPTY, EMPTY, EMPTY))
    assert await game.press("left") == await game.press("up") == game


async def test_the_game_ends_when_no_move_is_left():
    board = ((8, 16, 8, 16), (16, 8, 16, 8), (8, 16, 8, 16), (0, 16, 8, 16))
    task = make("2048").tasks[0].model_copy(update={"board": board})
    episode = await make("2048").start(task)
    await episode.act("left")
    assert episode.ended == "no_moves"


@given(boards, st.sampled_from(model.DIRECTIONS), st.integers(0, 2**32 - 1))
def test_the_page_and_the_python_model_agree(board, direction, seed):
    game, slid = asyncio.run(press(board, direction, seed)), model.slide(board, direction)
    assert sum(map(sum, slid)) == sum(map(sum, board))
    if slid == board:
        assert game.board == board
    else:
        assert game.board in dict(model.spawns(slid))
        assert game.over == (not any(model.moves(game.board)))


async def test_new_tiles_follow_the_rule():
    board = ((0, 0, 0, 8), EMPTY, EMPTY, EMPTY)
    seeds = [task.seed for task in make("2048", num_examples=6000).tasks]
    games = await asyncio.gather(*(press(board, "left", seed) for seed in seeds))
    spawned = [differences(model.slide(board, "left"), game.board)[0] for game in games]
    assert sum(tile == 4 for _, _, tile in spawned) / 6000 == pytest.approx(0.1, abs=0.012)
    cells = Counter((x, y) for x, y, _ in spawned)
    assert (
        len(cells) == 15 and sum((count - 400) ** 2 / 400 for count in cells.values()) < 36
    )  # p = 0.001
    starts = await asyncio.gather(*map(Game.start, seeds[:50]))
    assert all(sum(row.count(0) for row in game.board) == 14 for game in starts)


async def test_a_person_plays_the_same_game_and_sees_the_same_pixels():
    board = ((2, 4, 8, 16), (32, 64, 128, 256), (512, 1024, 2048, 16384), (0, 0, 2, 2))
    game = await Game.start(7, board)
    async with plain_browser() as browser, plain_2048(browser) as page:
        await page.evaluate(
            "(board) => sightgym.start({seed: 7, board, watched: true})", list(map(list, board))
        )
        for direction in model.DIRECTIONS:
            await page.keyboard.press(f"Arrow{direction.title()}")
            game = await game.press(direction)
            assert (pixels(await page.screenshot()) == pixels(await game.picture())).all()
        assert await page.text_content("#score") == str(game.score)


@pytest.mark.parametrize("tool_format", ["xml", "native"])
async def test_a_player_with_only_pixels_reaches_128(evaluate, tool_format):
    rollouts = await evaluate(GAME, {"num_examples": 2, "tool_format": tool_format}, slider)
    assert [(each.metrics["highest_tile"], each.info["ended"]) for each in rollouts] == [
        (64, "target_reached"),
        (128, "target_reached"),
    ]
    assert [each.reward for each in rollouts] == pytest.approx([1, 1])


async def test_170_turns_fit_a_server_that_takes_20_images(evaluate):
    counts = []

    def script(request):
        counts.append(len(pictures(request["messages"])))
        if counts[-1] > 20 or pictures(
            [each for each in request["messages"] if each["role"] == "tool"]
        ):
            return refuses(400, "too many images")
        return slider(request) if turn_of(request) % 9 == 0 else calls(("screenshot", {}))

    (rollout,) = await evaluate(
        GAME, {"max_turns": 170, "num_examples": 1, "tool_format": "native"}, script
    )
    assert (rollout.error, rollout.metrics["num_turns"], len(pictures(rollout.messages))) == (
        None,
        170,
        170,
    )
    assert counts == [turn % 20 + 1 for turn in range(170)]


async def test_the_three_rewards_are_weighted_as_published():
    conversation = await converse(make("2048"))
    for reply in (
        "<tool>screenshot()</tool>",
        "left",
        "<tool>?!</tool>",
        "<tool>jump()</tool>",
        "<tool>done()</tool>",
    ):
        await conversation.answer(says(reply))
    score = conversation.episode.score()
    completion = math.log(score.metrics["highest_tile"]) / math.log(64)
    assert score.metrics["format_compliance"] == pytest.approx(0.6 * 4 / 5 + 0.4 * 3 / 5)
    assert score.metrics["tool_execution"] == 2 / 4
    assert score.reward == pytest.approx(0.8 * completion + 0.1 * 0.72 + 0.1 * 0.5)


async def test_a_blocked_move_is_carried_out_and_counted():
    task = make("2048").tasks[0].model_copy(update={"board": ((2, 4, 0, 0), EMPTY, EMPTY, EMPTY)})
    episode = await make("2048").start(task)
    await episode.act("left")
    metrics = episode.score().metrics
    assert (metrics["blocked_moves"], metrics["tool_execution"]) == (1, 1)


def test_budgets_and_the_warning_about_an_unwinnable_one(caplog):
    tasks = make("2048", num_examples=4).tasks
    assert [(task.target, task.budget) for task in tasks] == [
        (64, 100),
        (128, 100),
        (256, 170),
        (64, 100),
    ]
    assert tasks[0].seed != tasks[3].seed
    with caplog.at_level(logging.WARNING):
        assert make("2048", max_turns=100).tasks[2].budget == 100
    assert "256" in caplog.text and "128" not in caplog.text


def can_win(board, target, within, judge):
    """Brute force, with `all` for any new tiles and `any` for lucky ones."""
    return within > 0 and any(
        model.highest(slid) >= target
        or judge(can_win(after, target, within - 1, judge) for after, _ in model.spawns(slid))
        for _, slid in model.moves(board)
    )


@given(st.integers(0, 10**6))
def test_a_puzzle_can_always_be_won_and_never_in_under_three_moves(index):
    task = make("generated 2048", difficulty="easy", families="merge_chain").source.build(
        index, "test"
    )
    assert task.budget == 3 and can_win(task.board, task.target, 3, all)
    assert not can_win(task.board, task.target, 2, any)


@given(st.tuples(*[st.tuples(*[st.sampled_from([0, 2, 4, 32, 64, 128])] * 4)] * 4))
def test_the_pruned_search_agrees_with_brute_force(board):
    assume(sum(row.count(0) for row in board) < 6)
    assert any(sure_moves(board, 512, 3)) == can_win(board, 512, 3, all)


async def test_quitting_a_puzzle_earns_nothing_and_right_moves_earn_more():
    episode, earned = await make("generated 2048", difficulty="hard").start(0), []
    while not episode.done:
        quitter = episode.fork()
        await quitter.act("done")
        earned.append(quitter.score().metrics["dense_reward"])
        assert (quitter.score().reward, quitter.score().metrics["tool_execution"]) == (0, 1)
        await episode.play(episode.solution())
    assert earned[0] == 0 and earned == sorted(set(earned)) and earned[-1] < 1


@pytest.mark.parametrize("waste", ["screenshot", "nonsense"])
@pytest.mark.parametrize(("max_turns", "earned"), [(None, 0), (5, 9 / 16)])
async def test_moves_after_a_puzzle_is_lost_earn_nothing(waste, max_turns, earned):
    episode = await make("generated 2048", reward="dense", max_turns=max_turns).start(0)
    assert episode.task.id == "merge_chain/medium/test/default/0"
    for tool in (waste, "up", "left", "left"):
        await episode.act(tool)
    assert episode.score().reward == earned


@pytest.mark.parametrize("system_prompt", [None, "Play."])
async def test_use_thinking_asks_for_it_whatever_the_system_prompt(system_prompt):
    plain, thinking = [
        (await converse(make("2048", system_prompt=system_prompt, use_thinking=choice))).request[0]
        for choice in (False, True)
    ]
    assert thinking["content"] == plain["content"] + "\n\nThink in <think> tags before each call."


def shortest_win(board, target):
    """By brute force, with no new tiles."""
    boards = {board}
    for length in range(1, 12):
        boards = {slid for each in boards for _, slid in model.moves(each)}
        if any(model.highest(each) >= target for each in boards):
            return length


@pytest.mark.parametrize("index", range(3))
async def test_an_expert_puzzle_takes_ten_moves_and_the_largest_merges_lose(index):
    start = await make("generated 2048", difficulty="expert").start(index)
    task, greedy = start.task, start.fork()
    assert task.budget == shortest_win(task.board, task.target) == 10
    assert "no new tiles" in task.prompt and (await solved(start)).score().success
    for way, board in greedy_line(task.board, task.budget):
        await greedy.act(way)
        assert greedy.state.game.board == board
    assert (greedy.ended, greedy.score().reward) == ("budget", 0)


CONFIG = """# Settings
job: {name: old}
system_prompt: |
  Joue à 2048.
  Think first.

defaults:
  max_turns: 7  # short games
parser:
  # use_thinking: true
action_mappings: {left: {_tool: "__import__('os').abort()"}}
rubric:
  weights: {task_completion: 0.5, format_compliance: 0.25, tool_execution: 0.25}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_a_config_file_as_people_save_it(tmp_path, caplog, encoding, newline):
    path = tmp_path / "config.yaml"
    path.write_text(CONFIG, encoding=encoding, newline=newline)
    environment = make("2048", config_path=str(path))
    assert (environment.options.system_prompt, environment.tasks[0].budget) == (
        "Joue à 2048.\nThink first.\n",
        7,
    )
    assert list(environment.weights.values()) == [0.5, 0.25, 0.25]
    assert "action_mappings and job will not be used" in caplog.text
    assert make("2048", config_path=path, max_turns=9).tasks[0].budget == 9
    saved = (await environment.start(0)).to_json()
    path.unlink()
    assert (await sightgym.restore(saved)).environment.weights == environment.weights


async def test_a_config_file_reaches_both_apis(evaluate, tmp_path):
    (tmp_path / "mine.yaml").write_text(CONFIG)
    arguments = {"config_path": str(tmp_path / "mine.yaml"), "num_examples": 1}
    (rollout,) = await evaluate(GAME, arguments, lambda _: says("<tool>screenshot()</tool>"))
    assert rollout.messages[0]["content"].startswith("Joue") and rollout.metrics["num_turns"] == 7
    assert rollout.reward == pytest.approx(0.5 * rollout.metrics["task_completion"] + 0.5)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (None, "cannot read .*config.yaml"),
        ("defaults: {max_turn: 5}", "'defaults.max_turn' is unknown; allowed: max_turns"),
        ("defaults: {max_turns: many}", "defaults.max_turns"),
        ("defaults:\n\tmax_turns: 5", "not valid YAML.*line 2"),
        ("job: !!python/object/apply:os.abort []", "not valid YAML"),
        ("- a list", "config.yaml"),
    ],
)
def test_a_bad_config_file_is_named_with_its_fault(tmp_path, text, named):
    if text:
        (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(sightgym.UsageError, match=named):
        make("2048", config_path=tmp_path / "config.yaml")


def test_a_config_in_the_working_directory_is_not_read(tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text(CONFIG)
    monkeypatch.chdir(tmp_path)
    assert make("2048").tasks[0].budget == 100
