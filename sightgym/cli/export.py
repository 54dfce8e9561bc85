import asyncio
from pathlib import Path
from typing import Annotated

import typer

from sightgym.cli.common import ArgumentsJson, EnvironmentId, console, generated_arguments, progress
from sightgym.registry import environment_type, make


def export(
    environment_id: EnvironmentId,
    output: Annotated[Path, typer.Option("--output", "-o", help="The dataset's folder.")] = Path(
        "sightgym-export"
    ),
    count: Annotated[
        int | None, typer.Option("--num-examples", "-n", min=1, help="How many episodes.")
    ] = None,
    arguments: ArgumentsJson = "{}",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier export.")
    ] = False,
) -> None:
    """Save the reference solver's episodes on generated training tasks, for supervised warm-up."""
    from sightgym.export import export

    chosen = generated_arguments(environment_id, arguments)
    if (
        "split"
        not in environment_type(environment_id).from_arguments(chosen).options.without_effect()
    ):
        chosen.setdefault("split", "train")
    environment = make(environment_id, **chosen | ({"num_examples": count} if count else {}))
    with progress("Exporting", len(environment.tasks)) as advance:
        episodes, rows = asyncio.run(export(environment, output, overwrite, advance))
    lost = len(environment.tasks) - episodes
    console.print(
        f"Wrote {episodes:,} episodes as {rows:,} rows"
        + (f", leaving out {lost} that the solver lost" if lost else "")
        + f'. Load them with datasets.load_dataset("{output}").',
        soft_wrap=True,
    )
