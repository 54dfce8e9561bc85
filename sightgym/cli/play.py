import asyncio
import shlex
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from sightgym.cli.common import ArgumentsJson, EnvironmentId, console, read_arguments
from sightgym.registry import make


def play(
    environment_id: EnvironmentId,
    arguments: ArgumentsJson = "{}",
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Each sitting gets a new folder in this one.")
    ] = Path("sightgym-play"),
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port. 0 takes a free one.")
    ] = 0,
) -> None:
    """Play an environment yourself, on a local page, and save the results for `view`."""
    from sightgym.play.server import serving
    from sightgym.play.sitting import Sitting

    playable = make(environment_id, **read_arguments(arguments))
    output.mkdir(parents=True, exist_ok=True)  # fails now, and not after the first task
    folder = output / f"{playable.id}-{datetime.now():%Y-%m-%d-%H%M%S}"
    sitting = Sitting(playable, folder / "results.jsonl")

    async def sit() -> None:
        async with serving(sitting, port) as address:
            console.print(f"Open {address}\nPress Ctrl+C to stop.", soft_wrap=True)
            await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(sit())
    if sitting.finished:
        console.print(
            f"\nSolved {sitting.solved} of {sitting.finished}. "
            f"For the report: sightgym view {shlex.quote(str(folder))}",
            soft_wrap=True,
        )
