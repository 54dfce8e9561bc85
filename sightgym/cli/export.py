import asyncio
from pathlib import Path
from typing import Annotated

import typer

from sightgym.cli.common import ArgumentsJson, EnvironmentId, console, progress, read_arguments
from sightgym.rows import make_for_training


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

    chosen = read_arguments(arguments) | ({"num_examples": count} if count else {})
    environment = make_for_training(environment_id, chosen)
    with progress("Exporting", len(environment.tasks)) as advance:
        episodes, rows = asyncio.run(export(environment, output, overwrite, advance))
    lost = len(environment.tasks) - episodes
    console.print(
        f"Wrote {episodes:,} episodes as {rows:,} rows"
        + (f", leaving out {lost} that the solver lost" if lost else "")
        + f'. Load them with datasets.load_dataset("{output}").',
        soft_wrap=True,
    )
