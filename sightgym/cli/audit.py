import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from sightgym.cli.common import (
    ArgumentsJson,
    EnvironmentId,
    console,
    progress,
    read_arguments,
    table,
)
from sightgym.core.options import DIFFICULTIES
from sightgym.registry import environment_type, make

if TYPE_CHECKING:
    from sightgym.audit import Audit


def audit(
    environment_id: EnvironmentId,
    count: Annotated[
        int,
        typer.Option(
            "--num-examples",
            "-n",
            min=1,
            help="Tasks per difficulty. With few, chance can break a bound.",
        ),
    ] = 1000,
    arguments: ArgumentsJson = "{}",
    full: Annotated[
        bool, typer.Option("--full", help="Show every player in every family.")
    ] = False,
) -> None:
    """Check that generated tasks can be solved, but not by blind or lazy players.

    Exits with 1 if a bound is broken. With -a '{"tasks": "standard"}' it only prints the scores.
    """
    from sightgym.audit import audit

    kind = environment_type(environment_id)
    chosen = {"num_examples": count, **kind.generated, **read_arguments(arguments)}
    every_level = kind.from_arguments(chosen).is_generated and "difficulty" not in chosen
    broken: list[str] = []
    for level in [{"difficulty": name} for name in DIFFICULTIES] if every_level else [{}]:
        environment = make(environment_id, **chosen, **level)
        title = " ".join([environment.id, *level.values()])
        with progress(title, len(environment.tasks)) as advance:
            result = asyncio.run(audit(environment, advance))
        _show(title, result, full)
        broken += result.broken_bounds()
    for bound in broken:
        console.print(f"Broken: {bound}", style="red", soft_wrap=True)
    if broken:
        raise typer.Exit(1)
    console.print(
        "Every bound holds." if environment.is_generated else "Standard tasks have no bounds."
    )


def _show(title: str, result: "Audit", full: bool) -> None:
    from sightgym.audit import ALL

    scores = table(title, "Family", "Player", "Kind", "Reward", "Success", "Dense")
    for family, results in result.results.items():
        best = (results[0], result.best(family, "blind"), result.best(family, "lazy"))
        for at, each in enumerate(results if full or family == ALL else filter(None, best)):
            figures = f"{each.reward:.3f}", f"{each.success:.1%}", f"{each.dense_reward:.3f}"
            scores.add_row("" if at else family, each.player.name, each.player.kind, *figures)
    console.print(scores)
