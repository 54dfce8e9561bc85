"""The environments through Gymnasium."""

import asyncio
import pickle
import subprocess
import sys
from typing import Annotated, Literal

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces, wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pydantic import Field

import sightgym
import sightgym.gym
from benchmarks.processes import descendants, survivors
from sightgym.aim.environment import AimLabs
from sightgym.core.environment import Environment
from sightgym.registry import environment_type, installed
from tests.helpers import AIM, GAME, GEOMETRY, TASK_SETS, TREE, pixels

WIDGETS = "browser-widgets"
VISUAL = [name for name in TASK_SETS if name != "tree"]
SMALL = {"screen_size": [448, 448], "max_turns": 2}

pytestmark = pytest.mark.filterwarnings("error:.*WARN:UserWarning")  # Gymnasium's own


def make(environment_id, **arguments):
    return gymnasium.make(f"sightgym.gym:sightgym/{environment_id}", **arguments)


def make_vec(environment_id, *count_and_mode, **arguments):
    name = f"sightgym.gym:sightgym/{environment_id}"
    return gymnasium.make_vec(name, *count_and_mode, **arguments)


def make_set(name, **more):
    environment_id, arguments = TASK_SETS[name]
    standard = {"tasks": "standard"} if name in ("geometry", "2048") else {}
    return make(environment_id, **arguments | standard | more)


def test_these_are_all_the_visual_environments():
    kinds = {kind for kind in map(environment_type, installed()) if issubclass(kind, Environment)}
    assert {TASK_SETS[name][0] for name in VISUAL} == {kind.id for kind in kinds} - {TREE}


@pytest.mark.parametrize("name", VISUAL)
def test_gymnasiums_own_check_passes(name):
    few = {"num_examples": 2} if name == "editor" else {}  # it resets a dozen times
    check_env(make_set(name, **few).unwrapped)


@pytest.mark.parametrize("name", [name for name in VISUAL if name != "miniwob"])
def test_the_solver_earns_the_episodes_score_in_steps(name):
    env, rewards, terminated = make_set(name), [], False
    observation, _ = env.reset(options={"task": 0})
    while not terminated:
        action = env.unwrapped.solution()
        assert action in env.action_space and observation in env.observation_space
        observation, reward, terminated, truncated, info = env.step(action)
        rewards.append(reward)
        assert not (truncated or info["refused"])
    episode = env.unwrapped.episode
    assert info["is_success"] and sum(rewards) == pytest.approx(1) == episode.score().reward
    assert observation["prompt"] == episode.task.prompt
    assert (observation["picture"] == pixels(asyncio.run(episode.picture()))).all()
    with pytest.raises(ResetNeeded):
        env.step(action)


def test_no_sample_is_refused_for_its_form():
    env, tools = make(WIDGETS, max_turns=100), set()
    env.action_space.seed(0)
    env.reset(seed=0)
    for _ in range(40):
        action = env.action_space.sample()
        *_, terminated, _, info = env.step(action)
        assert action in env.action_space and not info["refused"]
        tools.add(env.unwrapped.tools[action["tool"]])
        if terminated:
            env.reset(options={"task": 0})
    assert tools == set(env.unwrapped.tools)


@pytest.mark.parametrize(
    ("environment_id", "arguments", "space"),
    [
        (GAME, {}, spaces.Discrete(6)),
        (GAME, {"tools": ["left", "up"]}, spaces.Discrete(2)),
        (AIM, {}, spaces.MultiDiscrete([1024, 768])),
        (AIM, {"coordinates": "normalized"}, spaces.MultiDiscrete([1001, 1001])),
        (AIM, {"coordinates": "percent"}, spaces.Box(0, 100, (2,))),
        (WIDGETS, {"tools": ["click", "done"]}, spaces.MultiDiscrete([2, 1120, 672])),
        (GEOMETRY, {"tasks": "standard"}, spaces.MultiDiscrete([3, 6, 1920, 1080, 1920, 1080])),
    ],
)
def test_the_action_space_is_the_simplest_that_serves(environment_id, arguments, space):
    env = make(environment_id, **arguments)
    assert env.action_space == space
    env.reset(seed=0)
    assert not env.step(env.unwrapped.solution() if "tools" not in arguments else space.sample())[
        -1
    ]["refused"]


def test_the_budget_terminates_and_only_a_time_limit_truncates():
    for limit, expected in [(None, (True, False)), (2, (False, True))]:
        env = make(AIM, max_turns=3, max_episode_steps=limit)
        assert env.reset(seed=1)[0]["turns_left"] == 3
        first = env.step(env.unwrapped.solution())
        assert (first[0]["message"], first[0]["turns_left"], first[1]) == ("Hit.", 2, 1 / 3)
        *_, last = (env.step([5000, 0]) for _ in range((limit or 3) - 1))
        assert last[1:4] == (0, *expected) and "outside the picture" in last[0]["message"]
        assert last[4]["refused"] and last[4].get("ended") == (None if limit else "budget")


def test_tasks_are_generated_for_training_and_can_be_named():
    env = make(GEOMETRY)
    ids = [env.reset(seed=seed)[1]["task_id"] for seed in (3, 4, 3)]
    task = env.unwrapped.episode.task
    assert ids[0] == ids[2] != ids[1] and "/train/" in ids[0]
    for named in (task.id, task):
        env.reset(options={"task": named})
        assert env.unwrapped.episode.task == task
    tested = make(AIM, split="test")
    assert list(tested.unwrapped.environment.tasks) == list(sightgym.make(AIM).tasks)
    assert tested.reset(options={"task": 7})[1]["task_id"] == "discs/medium/test/default/7"
    assert make_set("geometry").reset(options={"task": "rectangle"})[1]["task_id"] == "rectangle"
    assert pickle.loads(pickle.dumps(env)).reset(seed=3)[1]["task_id"] == ids[0]


def stepped(environment_id, action):
    env = make(environment_id).unwrapped
    env.reset(seed=0)
    env.step(action)


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: make(TREE), "has no pictures"),
        (lambda: make("sightgym-suite"), "is a mix"),
        (lambda: make("browser-task"), "needs folder"),
        (lambda: make(AIM, max_turn=3), "'max_turn' is unknown"),
        (lambda: make(WIDGETS, dialect="qwen"), "dialect would do nothing"),
        (lambda: make(AIM, tools=["shoot"]), "tools must name some of click"),
        (lambda: make(AIM).reset(options={"tusk": 1}), "'tusk' is unknown; allowed: task"),
        (lambda: make(AIM).reset(options={"task": -1}), "task must be an index below"),
        (lambda: make(AIM).reset(options={"task": "discs/medium/test/default/0"}), "this split"),
        (lambda: make(WIDGETS).unwrapped.action("click", x=1), "click needs y"),
        (lambda: stepped(AIM, [1, 2, 3]), "is not an action of MultiDiscrete"),
        (lambda: stepped(GAME, -1), "tool must be a number from 0 to 5"),
        (lambda: stepped(GEOMETRY, {"tool": 0, "select_tool": {"name": 6}}), "name must be a"),
        (lambda: make_vec(AIM, 0), "num_envs must be"),
        (lambda: make_vec(AIM, 2).reset(seed=[1]), "seed has 1 values for 2"),
    ],
)
def test_a_mistake_is_named(mistake, named):
    with pytest.raises(sightgym.UsageError, match=named):
        mistake()


def play_vector(envs, steps=5):
    envs.action_space.seed(0)
    seen = [envs.reset(seed=5)]
    for _ in range(steps):
        seen.append(envs.step(envs.action_space.sample()))
        over = seen[-1][2] | seen[-1][3]
        if envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED and over.any():
            seen.append(envs.reset(options={"reset_mask": over}))
    assert all(each[0] in envs.observation_space for each in seen)
    return [*seen, envs.render()]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [None, 2])
def test_the_native_vector_gives_what_gymnasiums_own_does(mode, limit):
    arguments = {"max_episode_steps": limit, "render_mode": "rgb_array", "max_turns": 3}
    native = make_vec(GAME, 3, autoreset_mode=mode, **arguments)
    one_by_one = make_vec(GAME, 3, "sync", {"autoreset_mode": mode}, **arguments)
    assert type(native).__name__ == "GymVectorEnv"
    assert data_equivalence(play_vector(native), play_vector(one_by_one), exact=True)


def test_worker_processes_give_the_same_pictures_and_words_and_leave_nothing():
    expected, before = play_vector(make_vec(GEOMETRY, 2), 3)[:-1], set(descendants())
    workers = make_vec(GEOMETRY, 2, "async")
    found, started = play_vector(workers, 3)[:-1], set(descendants()) - before
    workers.close()
    assert data_equivalence(found, expected, exact=True) and all(found[0][0]["prompt"])
    assert len(started) > 2 and not survivors(list(started), seconds=10)


def test_a_vector_is_solved_through_its_resets():
    envs = wrappers.vector.RecordEpisodeStatistics(make_vec(GEOMETRY, 3, difficulty="easy"))
    envs.reset(seed=0)
    while envs.episode_count < 4:
        actions = envs.unwrapped.solutions()
        assert actions in envs.action_space
        envs.step(actions)
    assert set(envs.return_queue) == {1}


def test_a_step_that_fails_for_one_episode_changes_none(monkeypatch):
    envs = make_vec(AIM, 2, **SMALL)
    envs.reset(options={"task": [0, 1]})
    targets, step = [each.task.targets[0] for each in envs.episodes], AimLabs.step

    async def failing(self, task, state, call):
        if task.id.endswith("/1"):
            raise sightgym.InfrastructureError("The browser is gone.")
        return await step(self, task, state, call)

    with monkeypatch.context() as patch, pytest.raises(sightgym.InfrastructureError):
        patch.setattr(AimLabs, "step", failing)
        envs.step(np.array(targets))
    assert envs.step(np.array(targets))[1].tolist() == [0.5, 0.5]


def test_the_usual_wrappers_stack_on_it():
    env = make(AIM, picture_only=True, render_mode="rgb_array_list", **SMALL)
    env = wrappers.FrameStackObservation(wrappers.GrayscaleObservation(env), 4)
    env = wrappers.RecordEpisodeStatistics(env)
    assert env.reset(seed=0)[0].shape == (4, 448, 448)
    *_, (*_, info) = (env.step(env.unwrapped.solution()) for _ in range(2))
    assert (info["episode"]["r"], len(env.render())) == (1, 3)
    stacked = wrappers.FrameStackObservation(make(AIM, **SMALL), 2)
    stacked.reset(seed=0)
    assert stacked.step([0, 0])[0]["message"] == ("", "Miss.")


class Paint(sightgym.Tool):
    """Paint."""

    at: sightgym.Position
    shades: Annotated[list[Literal["light", "dark"]], Field(min_length=1, max_length=2)]
    wet: bool
    coats: Annotated[int, Field(gt=0, lt=4)]
    share: Annotated[float, Field(gt=0, le=1)]
    note: Annotated[str, Field(min_length=3)] | None = None
    shift: int = 0


def test_an_outside_environment_with_every_kind_of_parameter(monkeypatch):
    monkeypatch.setattr(sightgym.registry, "_registered", {})
    painted = []

    @sightgym.gym.register
    class Painting(AimLabs):
        id, aliases, tools = "painting", (), (Paint,)

        async def step(self, task, state, call):
            painted.append(call)
            return sightgym.Step(state, "Painted.")

        def judge(self, task, state, actions):
            return sightgym.Verdict(False, 0, {"hit_rate": 0})

    env = make("painting", max_turns=50, screen_size=[448, 448]).unwrapped
    env.reset(seed=0)
    env.action_space.seed(0)
    assert not any(env.step(env.action_space.sample())[-1]["refused"] for _ in range(40))
    assert {call.coats for call in painted} == {1, 2, 3}
    call = Paint(at=(3, 4), shades=["dark"], wet=True, coats=2, share=0.5, note="青い空", shift=-9)
    action = env.action("paint", **vars(call))
    env.step(action)
    assert action in env.action_space and painted[-1] == call


def test_importing_it_loads_no_environment():
    program = """
import sys, gymnasium, sightgym.gym
assert "sightgym/browser-widgets" in gymnasium.registry
print([name for name in sys.modules if name.endswith(".environment") or name == "verifiers"])"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "['sightgym.core.environment']\n"
