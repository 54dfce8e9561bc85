"""Runs one cell of the speed table, and watches its processes from outside."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np

import sightgym
from benchmarks.baseline import KEYS, STOCK_EXCALIDRAW, random_drag
from benchmarks.frameworks import FRAMEWORKS, ROOT, finish
from benchmarks.processes import Monitor
from benchmarks.workloads import WORKLOADS
from sightgym.chat.writing import write_reply
from sightgym.report.results import find_results
from sightgym.scripted_server import scripted_server


@dataclass
class Cell:
    rollouts_per_second: float
    steps_per_second: float
    cpu_per_step: float
    p50: float
    p99: float
    peak_mb: float
    picture_bytes: float = 0


def in_subprocess(module, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{module}", json.dumps(arguments)]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process,
        Monitor(process.pid) as monitor,
    ):
        printed = process.stdout.read()
    return json.loads(printed), monitor


def summarise(monitor, start, end, rollouts, steps, times, bytes=0):
    p50, p99 = np.percentile(times, [50, 99]) if times else (np.nan, np.nan)
    seconds, cpu = end - start, monitor.cpu_seconds(start, end)
    return Cell(rollouts / seconds, steps / seconds, cpu / steps, p50, p99, monitor.peak_mb, bytes)


def in_process(how, name, concurrency, count):
    result, monitor = in_subprocess("cells", how, name, concurrency, count)
    return summarise(monitor, **result)


def through(framework, name, concurrency, count, floor=False):
    """A step lasts from the server's reply to that rollout's next request."""
    workload, rng, requests, times = WORKLOADS[name], Random(0), [], []
    environment = sightgym.make(workload.id, **workload.arguments)

    def script(request):
        now = time.time()
        replies = [message for message in request["messages"] if message["role"] == "assistant"]
        requests.append((now, len(replies)))
        if replies:
            times.append(now - float(replies[-1]["content"].partition("\n")[0]))
        stand_in = SimpleNamespace(environment=environment, turns_spent=2 * len(replies))
        reply = write_reply(stand_in, workload.reply(rng, len(replies)))
        return (
            {"role": "assistant", "content": str(now)}
            if floor
            else reply | {"content": f"{now}\n{reply['content']}"}
        )

    repeats = -(-count // 35) if name == "geometry" and not floor else 1
    tasks = count // repeats
    arguments = {"max_turns": workload.turns} if floor else workload.arguments
    runner = FRAMEWORKS[framework]
    with tempfile.TemporaryDirectory() as folder, scripted_server(script) as url:
        output = Path(folder)
        process = runner.start(
            "do-nothing" if floor else workload.id,
            {**arguments, "num_examples": tasks},
            url,
            output,
            tasks,
            concurrency,
            # Scored in groups, -c would count tasks rather than rollouts.
            extra=["--num-workers", "1", "--independent-scoring"] if runner.classic else [],
            repeats=repeats,
        )
        with Monitor(process.pid) as monitor:
            process.wait()
        rollouts = finish(process, output)
        assert floor or not any(rollout.error for rollout in rollouts)
        end = max(requests[-1][0], *(each.stat().st_mtime for each in find_results([output])))
    # The clock starts once the browser is warm: at the first request of a second turn.
    start = next(now for now, turn in requests if turn == min(1, workload.turns - 1))
    steps = sum(now >= start for now, _ in requests)
    return summarise(monitor, start, end, steps / workload.turns, steps, times)


def browsergym_step():
    folder = ROOT / ".venvs" / "browsergym"
    uv, python = [sys.executable, "-m", "uv", "--quiet"], folder / "bin" / "python"
    subprocess.run(
        [*uv, "venv", "--allow-existing", "--python", sys.executable, folder], check=True
    )
    subprocess.run(
        [*uv, "pip", "install", "--python", python, "browsergym-core==0.14.3"], check=True
    )
    chromium = subprocess.check_output([sys.executable, "-m", "sightgym.browser.locate"], text=True)
    rng = Random(0)
    drags = [(KEYS[tool], start, end) for tool, start, end in (random_drag(rng) for _ in range(18))]
    settings = json.dumps([STOCK_EXCALIDRAW, chromium.strip(), drags])
    return json.loads(
        subprocess.check_output([python, ROOT / "benchmarks" / "browsergym_step.py", settings])
    )
