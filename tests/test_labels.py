"""An id means one task, whatever is played beside it."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sightgym
from sightgym.core.interleave import interleaved
from sightgym.core.labels import Labels
from tests.helpers import make

weights = st.lists(st.floats(0.01, 100), min_size=1, max_size=8)


@given(weights, st.integers(0, 10**7))
def test_each_sequence_counts_up_without_gaps_and_keeps_its_share(weights, start):
    items = [interleaved(weights, index) for index in range(start, start + 200)]
    for at, weight in enumerate(weights):
        numbers = [number for which, number in items if which == at]
        assert numbers == list(range(numbers[0], numbers[-1] + 1)) if numbers else True
        share = weight / sum(weights)
        assert abs(len(numbers) - 200 * share) <= 1 + len(weights) * share
        assert not numbers or abs(numbers[0] - start * share) <= 1 + len(weights)


def test_families_and_difficulties_both_change_from_the_first_task():
    labels = Labels(sightgym.Options(difficulty=["easy", "medium", "hard"]), list("abcdef"))
    first = [labels.at(index, "test") for index in range(18)]
    assert [each.family for each in first[:6]] == list("abcdef")
    assert len({each.difficulty for each in first[:3]}) == 3
    assert len({each.id for each in first}) == 18 and {each.number for each in first} == {0}


@pytest.mark.parametrize(
    ("name", "family"),
    [("generated geometry", "mirror"), ("generated 2048", "set_up"), ("tree", "paths")],
)
def test_an_id_is_the_same_task_in_any_mix(name, family):
    alone = {task.id: task for task in make(name, families=family, num_examples=30).tasks}
    mixed = make(name, difficulty={"medium": 3, "easy": 1}, num_examples=60).tasks
    shared = [task for task in mixed if task.id.startswith(f"{family}/medium/")]
    assert shared and all(alone[task.id] == task for task in shared)


def test_train_omits_held_out_families_and_test_holds_only_them():
    def families(split, **arguments):
        tasks = make("tree", split=split, num_examples=12, **arguments).tasks
        return Counter(task.family for task in tasks)

    assert families("train", holdout=["paths"]) == {"contents": 6, "history": 6}
    assert families("test", holdout=["paths"]) == {"paths": 12}
    assert families("train", holdout="paths", families=["paths", "history"]) == {"history": 12}


@pytest.mark.parametrize(
    ("name", "arguments", "named"),
    [
        ("tree", {"holdout": ["maps"]}, "holdout: 'maps' is not one of contents"),
        ("aim", {"holdout": ["discs"]}, "holdout leaves no family"),
        ("geometry", {"holdout": ["copy"]}, "holdout would do nothing"),
        ("tree", {"difficulty": "expert"}, "no expert tasks"),
        (
            "generated 2048",
            {"difficulty": "expert", "families": "merge_chain"},
            "merge_chain has no expert tasks. These families do: set_up",
        ),
    ],
)
def test_a_choice_that_cannot_be_met_says_so(name, arguments, named):
    with pytest.raises(sightgym.UsageError, match=named):
        make(name, **arguments)


def test_ten_million_classic_rows_take_little_memory():
    import aim_labs

    rows = aim_labs.load_environment(num_examples=10_000_000).get_eval_dataset()
    assert rows[9_999_999]["info"] == '{"index": 9999999, "split": "test"}'
    assert rows.data.table.get_total_buffer_size() < 600e6
