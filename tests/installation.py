"""Installs into new virtual environments, and runs from a folder with clashing file names.

Usage: python -m tests.installation [PYTHON...]. The git URL installs what is committed.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import sightgym
from benchmarks.frameworks import OFFLINE, ROOT
from sightgym.registry import installed
from sightgym.report.results import find_results, read_rollouts
from sightgym.scripted_server import reference_script, scripted_server

UV = [sys.executable, "-m", "uv", "--quiet"]


def build_wheel(folder):
    subprocess.run([*UV, "build", "--out-dir", folder, ROOT], check=True)  # by way of the sdist
    (wheel,) = folder.glob("*.whl")
    loaders = sorted(f"{each.replace('-', '_')}.py" for each in installed())
    names = zipfile.ZipFile(wheel).namelist()
    assert sorted(name for name in names if "/" not in name) == loaders
    assert "sightgym/geometry/page/THIRD_PARTY_NOTICES.txt" in names
    return wheel


def check(python, source, folder, url, with_node):
    venv, work = folder / "venv", folder / "work"
    work.mkdir(parents=True)
    for name in ("tasks.py", "rubric.py"):
        (work / name).write_text("raise SystemExit('the working folder was imported')")
    (work / "config.yaml").write_text("defaults: {max_turns: 1}")
    chromium = subprocess.check_output([sys.executable, "-m", "sightgym.browser.locate"], text=True)
    variables = os.environ | OFFLINE | {"SIGHTGYM_CHROMIUM": chromium.strip()}
    subprocess.run([*UV, "venv", "--python", python, venv], check=True)
    if not with_node:
        variables["PATH"] = str(venv / "bin")
        assert not shutil.which("node", path=variables["PATH"])
    subprocess.run(
        [*UV, "pip", "install", "--python", venv / "bin" / "python", source],
        env=variables,
        check=True,
    )

    def run(program, *arguments):
        command = [venv / "bin" / program, *arguments]
        result = subprocess.run(
            command,
            cwd=work,
            env=variables | {"PYTHONPATH": str(work)},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr[-3000:]
        return result.stdout

    assert run("sightgym", "demo").count(" 1.00 ") == 5
    run(
        "vf-eval",
        "excaligym-geometry",
        "-m",
        "scripted",
        "-b",
        url,
        "-k",
        "LOOPBACK_KEY",
        "-n",
        "35",
        "-r",
        "1",
        "-s",
        "--disable-tui",
    )
    (results,) = find_results([work / "outputs"])
    assert [each.reward for each in read_rollouts(results)] == [1] * 35


if __name__ == "__main__":
    solver = asyncio.run(reference_script(sightgym.make("excaligym-geometry"), range(35)))
    with tempfile.TemporaryDirectory() as temporary, scripted_server(solver) as url:
        sources = {
            "wheel": build_wheel(Path(temporary)),
            "git URL": f"sightgym @ git+{ROOT.as_uri()}",
        }
        for at, python in enumerate(sys.argv[1:] or [sys.executable]):
            for name, source in sources.items():
                check(
                    python, source, Path(temporary, f"{at} {name}"), url, with_node=name != "wheel"
                )
                print(f"{python}, from the {name}: the demo and vf-eval work", flush=True)
