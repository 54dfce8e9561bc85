import asyncio
import json
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from sightgym.cli.common import console, progress, table
from sightgym.errors import InfrastructureError
from sightgym.registry import environment_type, make

# Each run's name, environment and arguments.
RUNS: list[tuple[str, str, dict[str, Any]]] = [
    ("geometry", "excaligym-geometry", {}),
    ("geometry-generated", "excaligym-geometry", {"tasks": "generated", "num_examples": 21}),
    ("aim-labs", "aim-labs", {"num_examples": 3}),
    ("2048", "browser-2048", {}),
    ("ascii-tree", "ascii-tree", {"dataset_name": "generated", "num_examples": 6}),
]


def demo(
    only: Annotated[
        list[str] | None, typer.Argument(metavar="[ENV]...", help="Play only these.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for results, pictures and report.")
    ] = Path("sightgym-demo"),
) -> None:
    """Play the scripted reference solver through verifiers. Needs no model or key."""
    from sightgym.report.build import write_report
    from sightgym.report.results import Rollout, read_rollouts

    chosen = {environment_type(each).id for each in only or ()}
    output.mkdir(parents=True, exist_ok=True)
    scores = table("The scripted reference solver", "Run", "Tasks", "Solved", "Reward", "Replies")
    files, errors = [], []
    for name, environment_id, arguments in RUNS:
        if chosen and environment_id not in chosen:
            continue
        files.append(output / f"{name}.jsonl")
        asyncio.run(_play(name, environment_id, arguments, files[-1]))
        rollouts = [each for each in read_rollouts(files[-1]) if isinstance(each, Rollout)]
        errors += [each.error for each in rollouts if each.error]
        solved, replies = (
            sum(each.metrics.get(key, 0) for each in rollouts) for key in ("success", "num_turns")
        )
        reward = fmean(each.reward for each in rollouts)
        scores.add_row(
            name,
            str(len(rollouts)),
            f"{solved:.0f}",
            f"{reward:.2f}",
            f"{replies:.0f}",
        )
    console.print(scores)
    console.print(
        f"Pictures: {output / 'pictures'}\nReport: {write_report(files, output)}", soft_wrap=True
    )
    if errors:
        raise InfrastructureError(f"{len(errors)} rollouts failed, the first with {errors[0]}")


async def _play(name: str, environment_id: str, arguments: dict[str, Any], results: Path) -> None:
    from sightgym.adapters.evaluate import evaluate
    from sightgym.scripted_server import reference_script, scripted_server

    environment = make(environment_id, **arguments)
    with progress(f"{name:<18}", len(environment.tasks)) as advance:
        script = await reference_script(environment, range(len(environment.tasks)))
        with scripted_server(script) as url:
            rows = await evaluate(environment_id, arguments, url, advance)
    results.write_text("".join(json.dumps(row) + "\n" for row in rows))
