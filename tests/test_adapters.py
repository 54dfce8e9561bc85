"""Both verifiers APIs treat the model's mistakes, and our own failures, alike."""

import importlib
import inspect
import json
import subprocess
import sys

import pytest
import verifiers as vf

import sightgym
from sightgym.adapters import classic_lanes, loader
from sightgym.geometry.environment import Geometry
from sightgym.registry import environment_type, installed
from sightgym.scripted_server import scripted_server
from tests.helpers import (
    AIM,
    GAME,
    GEOMETRY,
    TASK_SETS,
    TREE,
    calls,
    evaluate_script,
    in_turn,
    refuses,
    says,
    turn_of,
)

ONE = {"num_examples": 1}
SELECT = ("select_tool", {"name": "rectangle"})
DRAW = ("draw_shape", {"x1": 100, "y1": 100, "x2": 500, "y2": 300})
SUBMIT = ("submit", {})


NEEDED = {"browser-task": TASK_SETS["own page"][1], "sightgym-suite": {"mix": [{"id": AIM}]}}


def strict(script):
    """Refuses the histories that real servers refuse."""

    def checked(request):
        asked, answered = [], []
        for message in request["messages"]:
            if not (message.get("content") or message.get("tool_calls")):
                return refuses(400, "a message is empty")
            answered += [message["tool_call_id"]] if message["role"] == "tool" else []
            for call in message.get("tool_calls") or ():
                asked.append(call["id"])
                if not call["function"]["arguments"].endswith("}"):
                    return refuses(400, "arguments are not JSON")
        return script(request) if asked == answered else refuses(400, "a call has no answer")

    return checked


async def test_the_last_permitted_call_is_carried_out(evaluate):
    (rollout,) = await evaluate(
        GEOMETRY, ONE | {"max_turns": 2}, in_turn(calls(SELECT), calls(DRAW))
    )
    assert (rollout.reward, rollout.info["ended"], rollout.metrics["num_turns"]) == (1, "budget", 2)


async def test_a_result_says_what_was_played_and_can_be_restored(evaluate):
    (rollout,) = await evaluate(GEOMETRY, ONE | {"tolerance": 0.2}, in_turn(calls(SUBMIT)))
    info = rollout.info
    assert (info["task_id"], info["family"], info["difficulty"]) == (
        "rectangle",
        "basic_shapes",
        "easy",
    )
    assert (info["version"], info["options"]["tolerance"], info["ended"]) == (
        Geometry.version,
        0.2,
        "submitted",
    )
    assert info["why"] == "wanted 1 rectangle; found nothing" and info["why"] not in str(
        rollout.messages
    )
    assert (await sightgym.restore(info["episode"])).score().metrics == rollout.metrics


async def test_unknown_and_cut_off_calls_cost_a_turn_each(evaluate):
    replies = (
        calls(("paint", {}), SELECT),
        calls(("draw_shape", '{"x1": 1')),
        calls(SELECT, DRAW, SUBMIT),
    )
    (rollout,) = await evaluate(GEOMETRY, ONE, strict(in_turn(*replies)))
    assert (rollout.error, rollout.reward) == (None, 1)
    assert (rollout.metrics["total_tool_calls"], rollout.metrics["refused_calls"]) == (5, 2)


async def test_hundreds_of_calls_cannot_beat_a_budget(evaluate):
    (rollout,) = await evaluate(GEOMETRY, ONE, in_turn(calls(*[SELECT] * 300, DRAW)))
    assert (rollout.reward, rollout.metrics["total_tool_calls"]) == (0, 10)
    clicks = calls(
        *[("click", {"x": x, "y": y}) for x in range(0, 1024, 50) for y in range(0, 768, 50)]
    )
    (rollout,) = await evaluate(AIM, ONE | {"max_turns": 3}, strict(in_turn(clicks)))
    assert (rollout.error, rollout.reward, rollout.metrics["total_attempts"]) == (None, 0, 3)


async def test_calls_after_submit_do_nothing(evaluate):
    (rollout,) = await evaluate(GEOMETRY, ONE, in_turn(calls(SELECT, SUBMIT, DRAW)))
    assert (rollout.reward, rollout.metrics["draw_shape_calls"]) == (0, 0)


@pytest.mark.parametrize("content", ["", None])
async def test_an_empty_reply_is_a_spent_turn(evaluate, content):
    (rollout,) = await evaluate(
        GAME, ONE, strict(in_turn(says(content), says("<tool>done()</tool>")))
    )
    assert (rollout.error, rollout.metrics["num_turns"], rollout.metrics["format_compliance"]) == (
        None,
        2,
        0.5,
    )


async def test_half_a_character_is_only_text(evaluate):
    reply = says("<ascii_formatted>app \ud83d</ascii_formatted>")
    (rollout,) = await evaluate(TREE, ONE | {"dataset_name": "generated"}, in_turn(reply))
    assert rollout.reward == 0 and "Infra" not in str(rollout.error)


@pytest.mark.parametrize(
    "words", ["This model's maximum context length is 8192", "prompt is too long: 9000 tokens"]
)
async def test_context_overflow_is_scored_as_it_stands(evaluate, words):
    def script(request):
        return refuses(400, words) if turn_of(request) else calls(SELECT, DRAW)

    (rollout,) = await evaluate(GEOMETRY, ONE, script)
    assert (rollout.error, rollout.reward, rollout.info["ended"]) == (None, 1, "context_overflow")


async def test_a_servers_refusal_is_an_error_and_no_score(evaluate):
    (rollout,) = await evaluate(GAME, ONE, lambda _: refuses(400, "images are not supported"))
    assert "images are not supported" in rollout.error
    assert (rollout.reward, rollout.info["ended"]) == (0, "error")


@pytest.mark.parametrize("where", ["begin", "step", "judge"])
@pytest.mark.parametrize("failure", [TimeoutError, KeyError])
async def test_our_own_failure_is_an_error_and_the_run_goes_on(
    evaluate, monkeypatch, where, failure
):
    def fail(*_):
        raise failure("our fault")

    monkeypatch.setattr(Geometry, where, fail)
    rollouts = await evaluate(GEOMETRY, {"num_examples": 2}, in_turn(calls(SUBMIT)))
    assert ["our fault" in each.error for each in rollouts] == [True, True]
    assert [each.info["task_id"] for each in rollouts] == ["rectangle", "square"]


async def test_a_browser_that_cannot_start_is_an_error_in_its_own_words(evaluate, broken_chromium):
    (rollout,) = await evaluate(GAME, ONE, in_turn(says("<tool>done()</tool>")))
    assert "InfrastructureError" in rollout.error and broken_chromium in rollout.error


async def test_classic_retries_our_failures_and_keeps_them_out_of_advantages(monkeypatch):
    environment, real, failures = vf.load_environment(GEOMETRY), Geometry.begin, [1]

    async def flaky(self, task):
        if failures and failures.pop():
            raise sightgym.InfrastructureError("Target crashed")
        return await real(self, task)

    monkeypatch.setattr(Geometry, "begin", flaky)
    row = environment.get_eval_dataset()[0]
    with scripted_server(in_turn(calls(SELECT, DRAW, SUBMIT))) as url:
        client = vf.ClientConfig(api_base_url=url, api_key_var="LOOPBACK_KEY")
        group = await environment.run_group([row] * 3, client, "m", {}, state_columns=["advantage"])
        failures.append(1)
        retried = await environment.run_rollout(row, client, "m", {}, max_retries=1)
    assert [(bool(each["error"]), each["advantage"]) for each in group] == [
        (True, 0),
        (False, 0),
        (False, 0),
    ]
    assert (retried["error"], retried["reward"]) == (None, 1)


@pytest.mark.parametrize("environment_id", installed())
def test_every_id_serves_both_apis_with_the_same_options(environment_id):
    from verifiers.v1.utils import loaders

    kind = environment_type(environment_id)
    module = importlib.import_module(environment_id.replace("-", "_"))
    names = set(kind.options_type.model_fields)
    assert isinstance(
        vf.load_environment(environment_id, **NEEDED.get(kind.id, kind.options_type.GENERATED)),
        vf.MultiTurnEnv,
    )
    assert set(inspect.signature(module.load_environment).parameters) == names
    assert names < set(loaders.taskset_config_type(environment_id).model_fields)
    assert loaders.default_harness_id(environment_id) == environment_id
    assert (
        loaders.resolve_env_config({"taskset": {"id": environment_id}}).agent.runtime.type
        == "subprocess"
    )


def test_classic_trains_and_evaluates_on_different_splits():
    environment = vf.load_environment(AIM)
    rows = environment.get_dataset()[0], environment.get_eval_dataset()[0]
    assert [json.loads(row["info"])["split"] for row in rows] == ["train", "test"]


def test_under_verifiers_0_4_load_environment_says_what_to_do(monkeypatch):
    monkeypatch.setattr(loader, "version", lambda _: "0.4.0")
    with pytest.raises(sightgym.UsageError, match=r"vf-eval aim-labs.*verifiers<0.4"):
        importlib.import_module("aim_labs").load_environment()


def test_a_broken_v1_import_does_not_fall_back_to_a_remote_sandbox(monkeypatch):
    from verifiers.v1.utils.loaders import default_harness_id

    monkeypatch.setitem(sys.modules, "sightgym.adapters.v1", None)
    with pytest.raises(RuntimeError, match="failed to load"):
        default_harness_id(AIM)


def test_the_core_needs_no_verifiers_and_loading_starts_no_browser():
    program = """
import sys, psutil, aim_labs, ascii_tree, browser_2048, excaligym_geometry
assert not {"verifiers", "playwright", "tasks", "rubric"} & set(sys.modules)
environment = excaligym_geometry.load_environment(tasks="generated", num_examples=100_000)
assert len(environment.get_dataset()) == 100_000 and not psutil.Process().children()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


async def test_many_rollouts_share_few_connections_each_and_close_the_spare_clients(
    monkeypatch, tmp_path
):
    lanes, join = [], classic_lanes.Lanes.join
    monkeypatch.setattr(
        classic_lanes.Lanes, "join", lambda *given: lanes.append(join(*given)) or lanes[-1]
    )
    arguments = {"num_examples": 40, "max_turns": 2}
    script = in_turn(calls(("click", {"x": 1, "y": 1})))
    rollouts = await evaluate_script(AIM, arguments, script, "classic", tmp_path)
    assert [each.metrics["total_attempts"] for each in rollouts] == [2] * 40
    assert sorted(map(lanes.count, set(lanes))) == [8, 16, 16]
    assert all(lane.client.is_closed() for lane in lanes)
