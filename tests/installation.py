"""Installs into new virtual environments, and runs from a folder with clashing file names.

Usage: python -m tests.installation [PYTHON...]. The git URL installs what is committed.
The wheel is tried with examples/plugin beside it.
"""

import asyncio
import importlib
import os
import re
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

PLUGIN = ROOT / "examples" / "plugin"
UV = [sys.executable, "-m", "uv", "--quiet"]


def build_wheel(folder):
    subprocess.run([*UV, "build", "--out-dir", folder, ROOT], check=True)  # by way of the sdist
    (wheel,) = folder.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    modules = {name.split("/")[0].removesuffix(".py") for name in names if "dist-info" not in name}
    assert modules == {"sightgym", *(each.replace("-", "_") for each in installed())}
    assert {"sightgym_suite/pyproject.toml", "sightgym/suite/sight-1.json"} <= set(names)
    assert "sightgym/geometry/page/THIRD_PARTY_NOTICES.txt" in names
    return wheel


def check(python, source, folder, with_node):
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
    install = [*UV, "pip", "install", "--python", venv / "bin" / "python"]
    subprocess.run([*install, source], env=variables, check=True)

    def run(program, *arguments):
        command = [venv / "bin" / program, *arguments]
        result = subprocess.run(
            command,
            cwd=work,
            env=variables | {"PYTHONPATH": str(work)},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, (result.stdout + result.stderr)[-3000:]
        return result.stdout

    def rewards(program, environment_id, url, *flags):
        """Through classic `vf-eval`, or v1's `eval`."""
        output = work / "outputs" / f"{program} {environment_id}"
        endpoint = (
            ["-b", url, "-k", "LOOPBACK_KEY", "-s", "--disable-tui"]
            if program == "vf-eval"
            else ["--client.base-url", url, "--client.api-key-var", "LOOPBACK_KEY", "--no-push"]
        )
        run(
            program, environment_id, "-m", "m", "-r", "1", "--output-dir", output, *endpoint, *flags
        )
        (results,) = find_results([output])
        return [each.reward for each in read_rollouts(results)]

    if with_node:
        assert " 1.00 " in run("sightgym", "demo", "excaligym-geometry")
        return
    scores = re.findall(r"\d+ +(\d\.\d\d) +\d+ *$", run("sightgym", "demo"), re.MULTILINE)
    assert len(scores) > 5 and set(scores) == {"1.00"}
    with solver_of("excaligym-geometry", 35) as url:
        assert rewards("vf-eval", "excaligym-geometry", url, "-n", "35") == [1] * 35

    subprocess.run([*install, "--no-deps", PLUGIN], env=variables, check=True)
    with solver_of("halves", 4) as url:
        assert rewards("vf-eval", "halves", url, "-n", "4") == [1] * 4
        assert rewards("eval", "halves", url, "-n", "4", "--no-rich") == [1] * 4
    assert {"halves", "underline"} <= set(re.findall(r"\w+", run("sightgym", "list")))
    assert "Every promise holds" in run("sightgym", "check", "halves")
    assert "Every bound holds" in run("sightgym", "audit", "halves", "-n", "300")
    assert "Wrote 3 episodes" in run("sightgym", "export", "halves", "-n", "3")
    assert " 1.00 " in run("sightgym", "demo", "halves")
    run("sightgym", "view", "outputs")
    assert "halves/medium/test/default/3" in (work / "sightgym-report" / "index.html").read_text()
    underlined = '{"families": "underline", "difficulty": "hard"}'
    audited = run("sightgym", "audit", "excaligym-geometry", "-n", "40", "-a", underlined)
    assert "Every bound holds" in audited and "strike it out" in audited


def solver_of(environment_id, count):
    return scripted_server(
        asyncio.run(reference_script(sightgym.make(environment_id), range(count)))
    )


if __name__ == "__main__":
    sys.path.append(str(PLUGIN))
    importlib.import_module("halves")  # for its solver
    with tempfile.TemporaryDirectory() as temporary:
        sources = {
            "wheel": build_wheel(Path(temporary)),
            "git URL": f"sightgym @ git+{ROOT.as_uri()}",
        }
        for at, python in enumerate(sys.argv[1:] or [sys.executable]):
            for name, source in sources.items():
                check(python, source, Path(temporary, f"{at} {name}"), with_node=name != "wheel")
                print(f"{python}, from the {name}: it works", flush=True)
