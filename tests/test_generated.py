"""Generated tasks: splits, mixes, fairness and dense rewards."""

import re
from collections import Counter
from itertools import product
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sightgym.core.options import DIFFICULTIES
from sightgym.geometry import rubric
from sightgym.geometry.rubric import judge_drawing
from tests.geometry_puzzles import OURS, puzzle
from tests.helpers import GEOMETRY, make
from tests.pixel_players import draughtsman

CONTENT = {
    "generated geometry": lambda task: [task.given],
    "aim": lambda task: task.targets,
    "2048": lambda task: [task.seed],
    "generated 2048": lambda task: [task.board],
    "tree": lambda task: [task.reference],
}
FAMILIES = list(OURS)
families = st.sampled_from(FAMILIES)
levels = st.sampled_from(DIFFICULTIES)
indices = st.integers(0, 10**6)


@pytest.mark.parametrize("name", CONTENT)
def test_train_and_test_share_nothing_and_seeds_differ(name):
    def contents(split, seed):
        tasks = make(name, split=split, seed=seed, num_examples=60).tasks
        return {each for task in tasks for each in CONTENT[name](task)}

    train, test = ([contents(split, seed) for seed in (None, 0, 1)] for split in ("train", "test"))
    assert not set().union(*train) & set().union(*test)
    assert len(test[1] & test[2]) < len(test[1]) / 20


def test_the_split_holds_even_where_there_are_few_possible_tasks():
    def discs(split):
        games = make("aim", split=split, difficulty="easy", screen_size=(448, 448)).tasks
        return {target for game in games for target in game.targets}

    assert not discs("train") & discs("test")


@pytest.mark.parametrize("name", CONTENT)
def test_a_task_does_not_depend_on_how_many_there_are(name):
    assert make(name, num_examples=8).tasks[7] == make(name, num_examples=5_000_000).tasks[7]


def test_mixes_take_a_name_a_list_or_weights():
    tasks = make(
        "generated geometry",
        families={"copy": 3, "mirror": 1, "count": 0},
        difficulty=["hard", "easy"],
        num_examples=200,
    ).tasks
    mix = Counter((task.family, task.difficulty) for task in tasks)
    expected = {
        ("copy", "easy"): 75,
        ("copy", "hard"): 75,
        ("mirror", "easy"): 25,
        ("mirror", "hard"): 25,
    }
    assert mix == pytest.approx(expected, abs=4)


@given(
    families, levels, indices, st.sampled_from([(448, 448), (672, 672), (1120, 672), (700, 1500)])
)
def test_the_solution_is_right_on_screen_and_within_budget(family, level, index, size):
    task = puzzle(family, level, index, size).task
    assert judge_drawing(task.goal, task.solution).success
    assert all(
        0 <= x <= size[0] and 0 <= y <= size[1]
        for shape in task.given + task.solution
        for x, y in shape.points
    )
    assert task.budget >= len(task.solution) + 6
    assert not re.search(r"\(\d+, \d+\)", task.prompt.partition("\n")[0])


@pytest.mark.parametrize(("family", "level"), list(product(FAMILIES, DIFFICULTIES)))
def test_the_wrong_target_and_drawing_more_earn_nothing(family, level):
    for index in range(4):
        made = puzzle(family, level, index)
        goal, draft, solution = made.task.goal, made.draft, made.task.solution
        assert judge_drawing(goal, [*solution, solution[0]]).closeness == 0
        assert judge_drawing(goal, []).closeness == 0
        if draft.up_to or not draft.picked:  # another pick may come to the same number
            continue
        # With several shapes to draw, one may rightly earn its share, so all picks are wrong.
        rivals = [[item for item in among if item not in draft.picked] for among in draft.among]
        for shift in range(len(rivals[0])):
            wrong = [among[(shift + at) % len(among)] for at, among in enumerate(rivals)]
            assert judge_drawing(goal, draft.answer(*wrong)).closeness == 0, (index, wrong)


@given(
    st.sampled_from(["mirror", "pattern", "midpoints", "perpendicular"]),
    levels,
    indices,
)
def test_dense_reward_falls_with_distance(family, level, index):
    task = puzzle(family, level, index).task
    credits = [
        judge_drawing(
            task.goal,
            [shape.mapped(lambda at, dx=dx: (at[0] + dx, at[1])) for shape in task.solution[:1]]
            + list(task.solution[1:]),
        ).closeness
        for dx in (0, 16, 20, 23)
    ]
    assert credits[0] == 1 and rubric.MOST_PARTIAL_CREDIT > credits[1] > credits[2] > credits[3] > 0


@pytest.mark.parametrize("coordinates", ["pixels", "normalized"])
async def test_a_player_with_only_pixels_solves_three_families(evaluate, coordinates, request):
    arguments = {
        "tasks": "generated",
        "families": ["enclose", "box_by_size", "connect"],
        "difficulty": list(DIFFICULTIES),
        "coordinates": coordinates,
        "num_examples": 9,
        "seed": crc32(request.node.name.encode()),  # so that no two runs play the same tasks
    }
    rollouts = await evaluate(GEOMETRY, arguments, draughtsman)
    assert [(each.info["why"], each.reward) for each in rollouts] == [("", 1)] * 9
    assert {each.info["family"] for each in rollouts} == set(arguments["families"])
