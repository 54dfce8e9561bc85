import asyncio
import math
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import psutil
import pytest

import sightgym
from benchmarks.frameworks import ROOT
from benchmarks.processes import chromium_processes, descendants, survivors
from sightgym.registry import installed
from sightgym.scripted_server import reference_script, scripted_server
from tests.helpers import calls, make, turn_of

EXAMPLES = ROOT / "examples"


def run(example, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / example, *arguments], text=True)


def test_evaluation_from_a_script():
    script = asyncio.run(reference_script(make("generated geometry", difficulty="easy"), range(28)))
    with scripted_server(script) as url:
        *families, errors = run("evaluate.py", "scripted", url).splitlines()
    assert len(families) == 28 and all(line.endswith("1.00") for line in families)
    assert errors == "0 errors"


def test_two_workers_score_256_rollouts_as_one_does_and_leave_nothing():
    solver = asyncio.run(reference_script(make("generated geometry"), range(256)))

    def script(request):  # it stops after one stroke, so that some tasks fail
        return calls(("submit", {})) if turn_of(request) else solver(request)

    scores = []
    for workers in (1, 2):
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"tcp://127.0.0.1:{free.getsockname()[1]}"
        serve = [Path(sys.executable).with_name("sightgym"), "serve", "excaligym-geometry"]
        server = psutil.Popen(
            [*serve, "--workers", str(workers), "--address", address], stderr=subprocess.DEVNULL
        )
        try:
            with scripted_server(script) as url:
                scores.append(run("env_client.py", "scripted", url, address, "256").splitlines())
            assert len(chromium_processes("browser", server)) == workers
        finally:
            tree = descendants(server)
            server.terminate()
        assert not survivors([server, *tree], seconds=30)
        server.wait()
    assert scores[0] == scores[1] and len(scores[0]) == 256
    assert {line.split()[1] for line in scores[0]} == {"0.0", "1.0"}


@pytest.mark.parametrize(("phase", "split"), [("train", "train"), ("eval", None)])
def test_the_prime_rl_config_suits_verifiers_own_classes(phase, split):
    from verifiers.v1.utils.loaders import load_environment, resolve_env_config

    config = tomllib.loads((EXAMPLES / "prime_rl_geometry.toml").read_text())
    (source,) = config["orchestrator"][phase]["source"]
    environment = load_environment(resolve_env_config(source["env"]))
    options = environment.config.taskset
    assert (options.coordinates, options.tasks, options.split) == ("normalized", "generated", split)
    assert next(iter(environment.taskset)).data.index == 0


def test_the_prime_rl_examples_rollouts_are_never_pruned_or_cut():
    """Either would cost the trainer part of a rollout. tests.train_client checks the rest."""
    config = tomllib.loads((EXAMPLES / "prime_rl_geometry.toml").read_text())
    train = config["orchestrator"]["train"]
    arguments = train["source"][0]["env"]["taskset"]
    environment = sightgym.make(arguments.pop("id"), **arguments)
    turns = max(task.budget for task in environment.tasks[:224])
    picture = math.prod(side // 32 for side in environment.screen.size)
    turn = picture + train["sampling"]["max_completion_tokens"] + 50
    assert turns <= environment.options.max_images and 1000 + turns * turn < config["seq_len"]


def test_each_id_has_a_folder_for_prime_with_the_packages_version():
    for environment_id in installed():
        folder = ROOT / "environments" / environment_id.replace("-", "_")
        settings = tomllib.loads((folder / "pyproject.toml").read_text())
        assert (settings["project"]["name"], settings["project"]["dynamic"]) == (
            environment_id,
            ["version"],
        )
        source = folder / settings["tool"]["hatch"]["version"]["path"]
        assert source.samefile(ROOT / "pyproject.toml")
