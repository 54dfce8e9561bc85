import subprocess
import sys
from pathlib import Path

import pytest

from sightgym.geometry.registry import families
from sightgym.registry import installed


@pytest.fixture
def command(tmp_path):
    def run(*arguments, status=0):
        program = Path(sys.executable).with_name("sightgym")
        result = subprocess.run([program, *arguments], capture_output=True, text=True, cwd=tmp_path)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout if status < 2 else result.stderr

    return run


def test_the_demo_plays_every_environment_and_writes_a_report(command, tmp_path):
    scores = [line.split() for line in command("demo").splitlines()]
    solved = {line[0]: line[1:4] for line in scores if len(line) == 5}
    assert solved["geometry"] == ["35", "35", "1.00"]
    assert all(
        solved[name][2] == "1.00"
        for name in ("geometry-generated", "aim-labs", "2048", "ascii-tree")
    )
    assert len(list(tmp_path.glob("sightgym-demo/pictures/*.png"))) > 300
    assert "index.html" in command("view", "sightgym-demo/aim-labs.jsonl", "--output", "again")


def test_list_names_ids_families_and_arguments(command):
    listed = command("list")
    assert all(name in listed for name in (*installed(), *families()))
    assert "demo_output" in command("list", "aim-labs-env")


def test_new_writes_a_folder_that_keeps_the_contract(command):
    assert "task.js" in command("new", "shop")
    assert "Every promise holds" in command("check", "browser-task", "-a", '{"folder": "shop"}')


def test_commands_that_need_a_solver_say_that_there_is_none(command):
    for needs_one in ("audit", "export", "demo"):
        assert "solver" in command(needs_one, "browser-miniwob", status=2)


def test_export_defaults_to_generated_training_tasks(command):
    assert "Wrote 2 episodes" in command("export", "excaligym-geometry", "-n", "2")


def test_audit_exits_with_1_when_a_bound_is_broken(command):
    assert "Every bound holds" in command("audit", "aim-labs", "-n", "30")
    one_large_target = '{"max_turns": 1, "difficulty": "easy"}'
    assert "Broken: best fixed answer" in command(
        "audit", "aim-labs", "-n", "200", "-a", one_large_target, status=1
    )


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["list", "chess"], "no environment 'chess'"),
        (["audit", "aim-labs", "-a", "{oops"], "not valid JSON"),
        (["export", "aim-labs", "-a", '{"split": "test"}'], "never come from test"),
        (["serve", "aim-labs", "-a", '{"speed": 1}'], "'speed' is unknown"),
        (["view", "missing.jsonl"], "missing.jsonl"),
        (["view", "."], "holds no results.jsonl"),
        (["view", __file__], "no results of a sightgym environment"),
    ],
)
def test_errors_are_one_line(command, arguments, named):
    (line,) = command(*arguments, status=2).strip().splitlines()
    assert line.startswith("Error: ") and named in line
