import os
import tempfile

import pytest
from hypothesis import settings

import sightgym
from benchmarks.frameworks import OFFLINE

os.environ.update(OFFLINE, HF_HUB_OFFLINE="1")
cache = tempfile.TemporaryDirectory(prefix="sightgym-tests-")
os.environ["HF_DATASETS_CACHE"] = cache.name

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(params=["classic", "v1"])
def evaluate(request, tmp_path):
    """Runs a script as the model through each verifiers API, and reads back the saved results."""
    from tests.helpers import evaluate_script

    async def run(environment_id, arguments, script):
        return await evaluate_script(environment_id, arguments, script, request.param, tmp_path)

    run.results = tmp_path / f"{request.param}.jsonl"
    return run


@pytest.fixture
def broken_chromium(tmp_path, monkeypatch):
    """Makes the browser fail at start. Yields the words that it fails with."""
    words, program = "libnss3.so: cannot open shared object file", tmp_path / "chromium"
    program.write_text(f"#!/bin/sh\necho '{words}' >&2\nexit 127\n")
    program.chmod(0o755)
    monkeypatch.setenv("SIGHTGYM_CHROMIUM", str(program))
    sightgym.close_browser()
    yield words
    sightgym.close_browser()
