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
from benchmarks.frameworks import FRAMEWORKS, ROOT, finish
from benchmarks.processes import Monitor
from benchmarks.workloads import WORKLOADS
from sightgym.chat.writing import write_reply
from sightgym.report.results import find_results
from sightgym.scripted_server import scripted_server


@dataclass
class Cell:
    steps_per_second: float
    cpu_per_step: float
    p99: float | None
    peak_mb: float


def in_subprocess(module, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{module}", json.dumps(arguments)]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as process,
        Monitor(process.pid) as monitor,
    ):
        printed = process.stdout.read()
    return json.loads(printed), monitor


def summarise(monitor, start, end, steps, times):
    p99 = np.percentile(times, 99) if times else None
    return Cell(
        steps / (end - start), monitor.cpu_seconds(start, end) / steps, p99, monitor.peak_mb
    )


def in_process(*arguments):
    result, monitor = in_subprocess("cells", *arguments)
    return summarise(monitor, **result)


def through(framework, name, concurrency, count, floor=False):
    """Timed from the first request until the results are saved.

    A step lasts from the server's reply to that rollout's next request.
    """
    workload, rng, requests, times = WORKLOADS[name], Random(0), [], []
    environment = sightgym.make(workload.id, **workload.arguments)

    def script(request):
        now = time.time()
        replies = [message for message in request["messages"] if message["role"] == "assistant"]
        requests.append(now)
        if replies:
            times.append(now - float(replies[-1]["content"].partition("\n")[0]))
        stand_in = SimpleNamespace(environment=environment, turns_spent=2 * len(replies))
        reply = write_reply(stand_in, workload.reply(rng, len(replies)))
        return (
            {"role": "assistant", "content": str(now)}
            if floor
            else reply | {"content": f"{now}\n{reply['content']}"}
        )

    repeats = -(-count // 35) if name == "excaligym-geometry" and not floor else 1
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
        end = max(requests[-1], *(each.stat().st_mtime for each in find_results([output])))
    return summarise(monitor, requests[0], end, len(requests), times)
