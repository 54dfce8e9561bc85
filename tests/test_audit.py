"""The bounds that docs/audit.md states, on a seeded sample. Larger environments have their own."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from sightgym.audit.luck import chance_of
from sightgym.audit.run import ALL, audit
from tests.helpers import make


@pytest.mark.parametrize(
    ("name", "difficulty", "count", "most"),
    [
        ("aim", "easy", 100, 0.02),
        ("aim", "expert", 30, 0.02),
        ("generated 2048", "easy", 400, 0.1),
        ("generated 2048", "hard", 40, 0.1),
        ("generated 2048", "expert", 20, 0.1),
        ("tree", "easy", 100, 0.02),
        ("tree", "hard", 100, 0.02),
    ],
)
async def test_solvers_win_and_blind_players_stay_within_the_manuals_bounds(
    name, difficulty, count, most
):
    result = await audit(make(name, difficulty=difficulty, num_examples=count))
    assert list(result.broken_bounds()) == []
    solver, *others = result.results[ALL]
    assert solver.success == 1 and len(others) >= 5
    assert all(each.success <= most for each in others)
    assert all(each.dense_reward < 0.15 for each in others if each.player.kind == "blind")


@given(st.integers(0, 400), st.integers(0, 400), st.floats(0, 1))
def test_luck_is_binomial(successes, failures, rate):
    expected = binom.sf(successes - 1, successes + failures, rate)
    assert chance_of(successes, successes + failures, rate) == pytest.approx(expected, abs=1e-9)
