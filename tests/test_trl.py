"""What TRL is handed. tests/trl_steps.py trains with it."""

import asyncio
import inspect
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers.utils import get_json_schema

import sightgym
import sightgym.trl
from sightgym.aim.environment import AimLabs
from sightgym.chat.messages import text_of
from sightgym.chat.writing import write_reply
from sightgym.core.blocking import wait_for
from sightgym.rows import make_for_training
from tests.helpers import TASK_SETS, says

GENERATED = sorted(TASK_SETS.keys() - {"geometry", "2048"})


def begun(environment_id, **arguments):
    """The route, and a rollout as TRL starts it."""
    route = sightgym.trl.multi_turn(environment_id, **arguments)
    row = route["train_dataset"][0]
    rollout = route["environment_factory"][row.pop("environment")]()
    rollout.reset(**row)
    return route, rollout


def final_reward(route, rollout, last="Done."):
    return route["reward_funcs"](completions=[[says(last)]], environments=[rollout])[0]


@pytest.mark.parametrize(
    ("environment_id", "arguments"),
    [
        ("aim-labs", {"max_turns": 1}),
        ("ascii-tree", {}),
        ("browser-widgets", {"max_turns": 1}),
        ("excaligym-geometry", {"families": "inscribe"}),
    ],
)
def test_one_reply_earns_what_it_would_in_an_evaluation(environment_id, arguments):
    route = sightgym.trl.single_turn(environment_id, **arguments)
    rows = route["train_dataset"][[0, 0, 1]]
    episodes = [wait_for(sightgym.restore(each)) for each in rows["episode"]]
    right = [write_reply(each, each.solution()) for each in episodes]
    completions = [[right[0]], [says("I give up.")], [right[2]]]
    assert route["reward_funcs"](completions=completions, **rows) == [1, 0, 1]
    assert all("/train/" in each for each in rows["task_id"])
    assert ("images" in rows) == (environment_id != "ascii-tree")


@pytest.mark.parametrize("name", [each for each in GENERATED if each != "miniwob"])
async def test_the_solver_wins_through_the_methods(name):
    route, rollout = begun(TASK_SETS[name][0], **TASK_SETS[name][1])
    episode, last = rollout.episode, "Done."
    while not episode.done and name != "tree":
        calls = episode.solution()
        results = await asyncio.gather(
            *(getattr(rollout, call.name)(**dict(call.named)) for call in calls)
        )
        assert ("is over" in results[-1][0]["text"]) == episode.done
    if name == "tree":
        last = text_of(write_reply(episode, episode.solution()))
    assert final_reward(route, rollout, last) == pytest.approx(1)


@pytest.mark.parametrize(
    ("environment_id", "arguments"),
    [TASK_SETS[name] for name in GENERATED]
    + [("browser-widgets", {"dialect": each}) for each in ("qwen", "claude")],
)
def test_the_methods_show_the_tools_that_an_evaluation_shows(environment_id, arguments):
    def outline(function):
        schema = function["parameters"]
        kinds = {
            name: (each["type"], each.get("enum")) for name, each in schema["properties"].items()
        }
        return function["name"], (function["description"], kinds, schema.get("required", []))

    (kind,) = sightgym.trl.multi_turn(environment_id, **arguments)["environment_factory"].values()
    names = [name for name, _ in inspect.getmembers(kind, inspect.isfunction) if name[0] != "_"]
    shown = [get_json_schema(getattr(kind(), name)) for name in names if name != "reset"]
    offered = sightgym.openai_tools(make_for_training(environment_id, arguments, "native"))
    assert dict(outline(each["function"]) for each in shown) == dict(
        outline(each["function"]) for each in offered
    )


@pytest.mark.parametrize(
    ("environment_id", "arguments"),
    [
        ("browser-widgets", {"dialect": "claude"}),
        ("sightgym-suite", {"mix": [{"id": "aim-labs"}, {"id": "browser-2048"}]}),
    ],
)
def test_a_dataset_can_be_sent_to_a_loaders_workers(environment_id, arguments):
    rows = sightgym.trl.multi_turn(environment_id, **arguments)["train_dataset"]
    assert pickle.loads(pickle.dumps(rows))[:2] == rows[:2]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["x", "y", "self", ""]), st.integers() | st.text()))
def test_any_call_spends_one_turn_and_brings_the_next_picture(arguments):
    _, rollout = begun("aim-labs", max_turns=2)
    words, picture = wait_for(rollout.click(**arguments))
    assert "Turn 2/2" in words["text"] and picture["image"].size == (1024, 768)
    assert rollout.episode.turns_spent == 1


async def test_calls_after_the_end_earn_nothing():
    route, rollout = begun("aim-labs", max_turns=1)
    (target,) = rollout.episode.task.targets
    await rollout.click(x=0, y=0)
    await rollout.click(x=target[0], y=target[1])
    assert final_reward(route, rollout) == 0


async def test_our_failure_is_raised_with_the_reward_since_trl_swallows_it(monkeypatch):
    async def fail(*_):
        raise sightgym.InfrastructureError("The browser is gone.")

    route, rollout = begun("aim-labs")
    monkeypatch.setattr(AimLabs, "step", fail)
    with pytest.raises(sightgym.InfrastructureError):
        await rollout.click(x=1, y=1)
    with pytest.raises(sightgym.InfrastructureError):
        final_reward(route, rollout)


def test_each_row_of_a_mix_leads_to_its_own_tools():
    mix = [{"id": "aim-labs"}, {"id": "browser-2048", "arguments": {"tasks": "generated"}}]
    route = sightgym.trl.multi_turn("sightgym-suite", mix=mix)
    kinds = map(route["environment_factory"].get, route["train_dataset"][:2]["environment"])
    assert [(hasattr(each, "click"), hasattr(each, "left")) for each in kinds] == [(1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("route", "arguments", "message"),
    [
        (sightgym.trl.single_turn, {"split": "test"}, "never comes from test tasks"),
        (sightgym.trl.single_turn, {"tool_format": "native"}, "shows no tools"),
        (sightgym.trl.multi_turn, {"tool_format": "xml"}, "only after a native call"),
        (sightgym.trl.multi_turn, {"max_images": 1}, "would do nothing"),
    ],
)
def test_what_would_train_wrongly_is_refused(route, arguments, message):
    with pytest.raises(sightgym.UsageError, match=message):
        route("aim-labs", **arguments)


def test_held_out_tasks_are_played_in_the_form_of_training():
    environment = sightgym.trl.held_out("excaligym-geometry")
    assert "/test/" in environment.tasks[0].id and environment.options.tool_format == "xml"
