"""Every environment, end to end through the real `vf-eval`. Run it with pytest, or as a script."""

import asyncio
import sys
from pathlib import Path

import pytest

import sightgym
from benchmarks.frameworks import FRAMEWORKS
from sightgym.scripted_server import reference_script, scripted_server
from tests.helpers import calls, in_turn

VF_EVAL = FRAMEWORKS["0.3.1 classic"]


@pytest.mark.parametrize(
    ("environment_id", "arguments", "count"),
    [
        ("excaligym-geometry", {}, 35),
        ("excaligym-geometry", {"tasks": "generated", "coordinates": "normalized"}, 21),
        ("aim-labs", {"difficulty": "hard", "max_turns": 5, "num_examples": 4, "seed": 3}, 4),
        ("aim-labs-env", {"difficulty": "easy", "demo": True, "demo_output": "clicks"}, 1),
        ("browser-2048", {}, 3),
        ("hud-browser-2048", {"max_turns": 90, "system_prompt": "Play.", "headless": True}, 1),
        ("ascii-tree", {"dataset_name": "generated"}, 6),
    ],
)
def test_the_reference_solver_scores_1(environment_id, arguments, count, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    environment = sightgym.make(environment_id, **arguments)
    with scripted_server(asyncio.run(reference_script(environment, range(count)))) as url:
        rollouts = VF_EVAL.run(environment_id, arguments, url, tmp_path / "run", count)
    assert [(each.error, each.reward) for each in rollouts] == [(None, pytest.approx(1))] * count


def test_only_submitting_scores_0(tmp_path):
    with scripted_server(in_turn(calls(("submit", {})))) as url:
        rollouts = VF_EVAL.run("excaligym-geometry", {}, url, tmp_path, 35)
    assert [(each.error, each.reward) for each in rollouts] == [(None, 0)] * 35


def test_tolerance_and_max_turns_take_effect(tmp_path):
    """On its 15th call, the script draws a rectangle that is a square only at this tolerance."""
    select = ("select_tool", {"name": "rectangle"})
    script = in_turn(calls(*[select] * 14, ("draw_shape", {"x1": 0, "y1": 0, "x2": 86, "y2": 100})))
    with scripted_server(script) as url:
        rollouts = VF_EVAL.run(
            "excaligym-geometry", {"tolerance": 0.15, "max_turns": 15}, url, tmp_path, 2
        )
    assert {each.info["task_id"]: each.reward for each in rollouts} == {"rectangle": 1, "square": 1}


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
