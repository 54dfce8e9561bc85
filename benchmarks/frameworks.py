"""Runs the real command lines of each verifiers version against a loopback server."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sightgym.report.results import find_results, read_rollouts

ROOT = Path(__file__).resolve().parents[1]

# These tools default to remote inference, uploads and version checks.
OFFLINE = {
    "PRIME_DISABLE_VERSION_CHECK": "1",
    "PRIME_RUNS_MODE": "disabled",
    "PRIME_API_BASE_URL": "http://127.0.0.1:9",
    "PRIME_API_KEY": "unused",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LOOPBACK_KEY": "unused",
}

# verifiers 0.4.0 allows later renderers, with which it cannot train on pictures.
COMPANIONS = {"verifiers==0.4.0": ["renderers==0.1.12"]}


@cache
def venv(requirement):
    """A virtual environment with this requirement, and then this checkout, as the docs say."""
    if requirement == f"verifiers=={version('verifiers')}":
        return Path(sys.prefix)
    folder = ROOT / ".venvs" / requirement.replace("==", "-")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    install = [*uv, "pip", "install", "--python", folder / "bin" / "python"]
    overrides = ["--override", ROOT / "environments" / "overrides.txt"]
    subprocess.run(
        [*uv, "venv", "--allow-existing", "--python", sys.executable, folder], check=True
    )
    subprocess.run([*install, requirement, *COMPANIONS.get(requirement, [])], check=True)
    ours = ["--editable", f"{ROOT}[miniwob]", *overrides * ("0.4" in requirement)]
    subprocess.run([*install, *ours], check=True)
    name, wanted = requirement.split("==")
    ask = f"from importlib.metadata import version; print(version({name!r}))"
    found = subprocess.check_output([folder / "bin" / "python", "-c", ask], text=True).strip()
    assert found == wanted, f"Installing sightgym changed {requirement} to {found}"
    return folder


@dataclass(frozen=True)
class Framework:
    requirement: str
    program: tuple[str, ...]
    classic: bool

    def start(
        self,
        environment_id,
        arguments,
        url,
        output,
        count,
        concurrency=32,
        extra=(),
        repeats=1,
        **popen,
    ):
        folder = venv(self.requirement)
        if self.classic:
            flags = ["-b", url, "-k", "LOOPBACK_KEY", "-a", json.dumps(arguments), "--disable-tui"]
            flags += ["-s", "--skip-upload"] if self.program[0] == "prime" else ["-s"]
        else:
            flags = [
                "--client.base-url",
                url,
                "--client.api-key-var",
                "LOOPBACK_KEY",
                "--no-push",
                "--no-rich",
            ]
            for name, value in arguments.items():
                text = (
                    value
                    if isinstance(value, str)
                    else "None"
                    if value is None
                    else json.dumps(value)
                )
                flags += [f"--env.taskset.{name.replace('_', '-')}", text]
        command = [
            folder / "bin" / self.program[0],
            *self.program[1:],
            environment_id,
            "-m",
            "scripted",
        ]
        command += [
            "-n",
            str(count),
            "-r",
            str(repeats),
            "-c",
            str(concurrency),
            "--output-dir",
            output,
            *flags,
            *extra,
        ]
        variables = {
            **os.environ,
            **OFFLINE,
            "VIRTUAL_ENV": str(folder),
            "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT / "benchmarks" / "floor"),
        }
        output.mkdir(parents=True, exist_ok=True)
        popen.setdefault("cwd", ROOT if self.program[0] == "prime" else output)
        with (output / "log.txt").open("w") as log:
            return subprocess.Popen(command, env=variables, stdout=log, stderr=log, **popen)

    def run(self, environment_id, arguments, url, output, count, **settings):
        return finish(self.start(environment_id, arguments, url, output, count, **settings), output)


def finish(process, output):
    assert process.wait() == 0, (output / "log.txt").read_text()[-4000:]
    (results,) = find_results([output])
    return list(read_rollouts(results))


FRAMEWORKS = {
    "0.2.0 classic": Framework("prime==0.7.7", ("vf-eval",), classic=True),
    "prime 0.7.7": Framework("prime==0.7.7", ("prime", "eval", "run"), classic=True),
    "0.3.1 classic": Framework("verifiers==0.3.1", ("vf-eval",), classic=True),
    "0.3.1 v1": Framework("verifiers==0.3.1", ("eval",), classic=False),
    "0.4.0 v1": Framework("verifiers==0.4.0", ("vf-eval",), classic=False),
}
