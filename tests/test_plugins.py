"""An environment from outside is like ours. tests/installation.py installs the example for real."""

import json
import re
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import sightgym
from benchmarks.frameworks import ROOT
from sightgym import registry
from sightgym.audit import contract
from sightgym.audit.run import audit, solved


@pytest.fixture
def halves(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "plugin")
    monkeypatch.setattr(registry, "_registered", {})
    from halves import Halves

    return sightgym.register(Halves)


async def test_it_is_made_and_restored_by_its_id(halves):
    episode = await solved(await sightgym.make("halves", difficulty="hard").start(3))
    assert episode.task.id == "halves/hard/test/default/3"
    assert (await sightgym.restore(episode.to_json())).score().reward == 1


def test_an_id_cannot_be_taken_twice(halves):
    with pytest.raises(sightgym.UsageError, match=r"'halves' belongs to halves\.Halves"):
        sightgym.register(type("Thirds", (halves,), {}))


async def test_a_saved_episode_cannot_choose_a_module(halves):
    saved = json.loads((await sightgym.make("halves").start(0)).to_json())
    for name in ("tabnanny", "tabnanny:main"):
        with pytest.raises(sightgym.UsageError, match="There is no environment"):
            await sightgym.restore(json.dumps(saved | {"environment": name}))
    assert "tabnanny" not in sys.modules


async def test_the_general_audit_passes_it(halves):
    result = await audit(sightgym.make("halves", num_examples=200))
    assert list(result.broken_bounds()) == [] and result.predictions


@pytest.mark.parametrize(
    ("leak", "clue"),
    [
        (lambda task: {"budget": 1 + task.top // 150}, "the budget"),
        (lambda task: {"prompt": ["Click it.", "Find it."][task.top < 150]}, "(click|find|start)"),
        (lambda task: {"prompt": f"This is tile {task.top // 150}."}, 'what follows "tile"'),
    ],
)
async def test_the_audit_finds_an_answer_that_the_text_tells(halves, monkeypatch, leak, clue):
    honest = halves.generate

    def generate(self, label):
        task = honest(self, label)
        return task.model_copy(update=leak(task))

    monkeypatch.setattr(halves, "generate", generate)
    (broken,) = (await audit(sightgym.make("halves", num_examples=200))).broken_bounds()
    assert re.search(f'text-only learner: .*{clue}.* tells "row of point 1"', broken)


async def test_the_audit_finds_an_answer_that_a_refusal_tells(halves, monkeypatch):
    async def step(self, task, state, call):
        if (call.x, call.y) == (100, 150):
            raise sightgym.Refusal("Too high." if task.top > 150 else "Too low.")
        return sightgym.Step(call, "Clicked.", ends="answered")

    monkeypatch.setattr(halves, "step", step)
    (broken,) = (await audit(sightgym.make("halves", num_examples=200))).broken_bounds()
    assert "row of point 1" in broken


def generous(self, task, state, actions):
    return sightgym.Verdict(False, 0.0 if actions and state else 0.5)


def always_the_same(self, label):
    place = {"left": 0, "top": 0, "size": 40, "dark_side": 0}
    return self.task_type(**label.fields, prompt="Click.", budget=1, **place)


async def restless(self, task, state):
    return str(next(TICKS)).encode()


TICKS = count()


@pytest.mark.parametrize(
    ("member", "faulty", "promise"),
    [
        ("judge", generous, contract.trying_never_earns_less_than_quitting),
        ("judge", generous, contract.doing_nothing_earns_nothing),
        ("judge", generous, contract.the_solver_wins),
        ("generate", always_the_same, contract.train_and_test_share_no_task),
        ("picture", restless, contract.a_restored_episode_carries_on_alike),
        ("picture", restless, contract.interleaved_episodes_match_each_one_alone),
    ],
)
async def test_the_contract_catches_a_faulty_environment(
    halves, monkeypatch, member, faulty, promise
):
    await promise(sightgym.make("halves"))
    monkeypatch.setattr(halves, member, faulty)
    with pytest.raises(contract.Broken):
        await promise(sightgym.make("halves"))


def test_imports_point_one_way():
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
