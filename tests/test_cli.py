import subprocess
import sys
from pathlib import Path

import pytest

from sightgym.audit import contract
from sightgym.cli.main import main
from sightgym.geometry.registry import families
from sightgym.registry import installed


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `sightgym` in this process. Gives its output, or its error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["sightgym", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        output, error = capsys.readouterr()
        assert ended.value.code == status, output + error
        return output if status < 2 else error

    return run


def test_the_demo_plays_every_environment_and_writes_a_report(command, tmp_path):
    program = Path(sys.executable).with_name("sightgym")
    output = subprocess.check_output([program, "demo"], text=True, cwd=tmp_path)
    scores = [line.split() for line in output.splitlines()]
    solved = {line[0]: line[1:4] for line in scores if len(line) == 5 and line[1].isdigit()}
    assert solved["geometry"] == ["35", "35", "1.00"]
    assert solved.keys() >= {"2048", "aim-labs", "browser-widgets", "excaligym-editor"}
    assert {reward for _, _, reward in solved.values()} == {"1.00"}
    assert len(list(tmp_path.glob("sightgym-demo/pictures/*.png"))) > 300
    assert "index.html" in command("view", "sightgym-demo/aim-labs.jsonl", "--output", "again")


def test_list_names_ids_families_and_arguments(command):
    listed = command("list")
    assert all(name in listed for name in (*installed(), *families()))
    assert "demo_output" in command("list", "aim-labs-env")


def test_new_writes_a_folder_that_check_accepts(command, monkeypatch):
    """test_contract.py holds the same folder to every promise."""
    monkeypatch.setattr(contract, "PROMISES", [contract.the_solver_wins])
    assert "task.js" in command("new", "shop")
    assert "Every promise holds" in command("check", "browser-task", "-a", '{"folder": "shop"}')


def test_check_exits_with_1_when_a_promise_is_broken(command, monkeypatch):
    async def pigs_fly(environment):
        raise contract.Broken("none did")

    monkeypatch.setattr(contract, "PROMISES", [pigs_fly, contract.train_and_test_share_no_task])
    output = command("check", "excaligym-geometry", "-a", '{"tasks": "standard"}', status=1)
    assert "BROKEN   pigs fly: none did" in output and "skipped  train and test" in output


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
        (["export", "aim-labs", "-a", '{"split": "test"}'], "never comes from test"),
        (["serve", "aim-labs", "-a", '{"speed": 1}'], "'speed' is unknown"),
        (["view", "missing.jsonl"], "missing.jsonl"),
        (["view", "."], "holds no results.jsonl"),
        (["view", __file__], "no results of a sightgym environment"),
    ],
)
def test_errors_are_one_line(command, arguments, named):
    (line,) = command(*arguments, status=2).strip().splitlines()
    assert line.startswith("Error: ") and named in line
