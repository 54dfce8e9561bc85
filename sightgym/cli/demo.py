import asyncio
import json
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from sightgym.cli.common import console, progress, table
from sightgym.errors import InfrastructureError, UsageError
from sightgym.outputs import replacing
from sightgym.registry import environment_type, environment_types, make


def demo(
    only: Annotated[
        list[str] | None, typer.Argument(metavar="[ENV]...", help="Play only these.")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for results, pictures and report.")
    ] = Path("sightgym-demo"),
) -> None:
    """Play the scripted reference solver through verifiers. Needs no model or key."""
    from sightgym.report.build import INDEX, REPORT_NAMES, fill_report
    from sightgym.report.results import Rollout, read_rollouts

    runs = {
        f"{name}.jsonl": (name, kind.id, dict(arguments))
        for kind in (map(environment_type, only) if only else environment_types())
        for name, arguments in kind.demos().items()
    }
    if not runs:
        raise UsageError(f"{', '.join(only or ())} has no scripted solver to show.")
    scores = table("The scripted reference solver", "Run", "Tasks", "Solved", "Reward", "Replies")
    errors = []
    with replacing(output, [*runs, *REPORT_NAMES]) as draft:
        for file, (name, environment_id, arguments) in runs.items():
            asyncio.run(_play(name, environment_id, arguments, draft / file))
            rollouts = [each for each in read_rollouts(draft / file) if isinstance(each, Rollout)]
            errors += [each.error for each in rollouts if each.error]
            solved, replies = (
                sum(each.metrics.get(key, 0) for each in rollouts)
                for key in ("success", "num_turns")
            )
            reward = fmean(each.reward for each in rollouts)
            scores.add_row(
                name, str(len(rollouts)), f"{solved:.0f}", f"{reward:.2f}", f"{replies:.0f}"
            )
        fill_report([draft / file for file in runs], draft)
    console.print(scores)
    console.print(f"Pictures: {output / 'pictures'}\nReport: {output / INDEX}", soft_wrap=True)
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
