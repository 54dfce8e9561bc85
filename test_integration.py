"""Every environment, end to end through the real `vf-eval`. Run it with pytest, or as a script."""

import asyncio
import json
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import sightgym
from benchmarks.frameworks import FRAMEWORKS
from sightgym.report.results import find_results, read_rollouts
from sightgym.scripted_server import reference_script, scripted_server
from tests.helpers import GEOMETRY, calls, in_turn

VF_EVAL = FRAMEWORKS["0.3.1 classic"]

# An id, its arguments, and how many tasks to play.
SOLVED = [
    (GEOMETRY, {"tasks": "generated", "coordinates": "normalized"}, 21),
    ("aim-labs", {"difficulty": "hard", "max_turns": 5, "num_examples": 4, "seed": 3}, 4),
    ("aim-labs-env", {"difficulty": "easy", "demo": True, "demo_output": "clicks"}, 1),
    ("browser-2048", {}, 3),
    ("hud-browser-2048", {"max_turns": 90, "system_prompt": "Play.", "headless": True}, 1),
    ("ascii-tree", {"dataset_name": "generated"}, 6),
    ("browser-widgets", {}, 2),
    ("excaligym-editor", {"difficulty": "easy"}, 1),
]
ONLY_SUBMITS = in_turn(calls(("submit", {})))
# Its 15th call draws a rectangle, which counts as a square only at a wide tolerance.
DRAWS_LATE = in_turn(
    calls(
        *[("select_tool", {"name": "rectangle"})] * 14,
        ("draw_shape", {"x1": 0, "y1": 0, "x2": 86, "y2": 100}),
    )
)


def solver(environment_id, arguments, count):
    return asyncio.run(reference_script(sightgym.make(environment_id, **arguments), range(count)))


def outcomes(rollouts):
    return [(each.error, round(each.reward, 9)) for each in rollouts]


def evaluate_together(runs, folder):
    """vf-eval is slow to start, so one process plays all the runs, from a config file."""
    config = ['model = "scripted"', "rollouts_per_example = 1", "disable_env_server = true"]
    with ExitStack() as servers:
        for name, (environment_id, arguments, count, script) in runs.items():
            url = servers.enter_context(scripted_server(script))
            settings = {
                "env_id": environment_id,
                "num_examples": count,
                "api_base_url": url,
                "api_key_var": "LOOPBACK_KEY",
                "output_dir": str(folder / name),
                **{f"env_args.{key}": value for key, value in arguments.items()},
            }
            config += ["[[eval]]", *(f"{key} = {json.dumps(it)}" for key, it in settings.items())]
        (folder / "runs.toml").write_text("\n".join(config))
        process = VF_EVAL.start("runs.toml", {}, url, folder, 1)
        assert process.wait() == 0, (folder / "log.txt").read_text()[-4000:]
    return {name: outcomes(read_rollouts(*find_results([folder / name]))) for name in runs}


def test_the_reference_solver_scores_1_on_the_standard_geometry_tasks(tmp_path):
    """With vf-eval's defaults, under which the environment runs in a server process."""
    with scripted_server(solver(GEOMETRY, {}, 35)) as url:
        assert outcomes(VF_EVAL.run(GEOMETRY, {}, url, tmp_path, 35)) == [(None, 1)] * 35


def test_solvers_score_1_submitting_scores_0_and_arguments_take_effect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runs = {run[0]: (*run, solver(*run)) for run in SOLVED}
    runs["wide-tolerance"] = (GEOMETRY, {"tolerance": 0.15, "max_turns": 15}, 2, DRAWS_LATE)
    expected = {name: [(None, 1)] * count for name, (_, _, count, _) in runs.items()}
    runs["only-submits"] = (GEOMETRY, {}, 35, ONLY_SUBMITS)
    assert evaluate_together(runs, tmp_path) == expected | {"only-submits": [(None, 0)] * 35}


def test_the_top_level_names_are_the_geometry_environments():
    import browser_controller
    import rubric
    import tasks
    from sightgym.core.screen import Screen

    task = tasks.standard_task(0, Screen(1920, 1080), tolerance=0.1, budget=10)
    assert rubric.judge_drawing(task.goal, task.solution).success
    assert asyncio.run(browser_controller.BrowserController().get_scene_elements()) == []


if __name__ == "__main__":
    status = pytest.main([str(Path(__file__)), "-v"])
    print("SOME TESTS FAILED." if status else "ALL TESTS PASSED!")
    sys.exit(status)
