import asyncio
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from sightgym.cli.common import (
    ArgumentsJson,
    EnvironmentId,
    console,
    generated_arguments,
    progress,
    table,
)
from sightgym.core.environment import AnyEnvironment
from sightgym.core.options import DIFFICULTIES, EXPERT
from sightgym.registry import make

if TYPE_CHECKING:
    from sightgym.audit.run import Audit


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
    from sightgym.audit import run

    chosen = {"num_examples": count, **generated_arguments(environment_id, arguments)}
    members = make(environment_id, **chosen).members
    broken: list[str] = []
    for title, environment in (each for member in members for each in _by_difficulty(member)):
        with progress(title, len(environment.tasks)) as advance:
            result = asyncio.run(run.audit(environment, advance))
        _show(title, result, full)
        broken += result.broken_bounds()
    for bound in broken:
        console.print(f"Broken: {bound}", style="red", soft_wrap=True)
    if broken:
        raise typer.Exit(1)
    bounded = any(member.options.is_generated for member in members)
    console.print("Every bound holds." if bounded else "Standard tasks have no bounds.")


def _by_difficulty(environment: AnyEnvironment) -> Iterator[tuple[str, AnyEnvironment]]:
    options = environment.options
    if options.difficulty is not None or "difficulty" in options.without_effect():
        yield environment.id, environment
        return
    arguments = options.model_dump(exclude_defaults=True)
    for level in (*DIFFICULTIES, EXPERT) if environment.labels.has_expert else DIFFICULTIES:
        yield f"{environment.id} {level}", environment.load(arguments | {"difficulty": level})


def _show(title: str, result: "Audit", full: bool) -> None:
    from sightgym.audit.run import ALL

    scores = table(title, "Family", "Player", "Kind", "Reward", "Success", "Dense")
    for family, results in result.results.items():
        best = (results[0], result.best(family, "blind"), result.best(family, "lazy"))
        for at, each in enumerate(results if full or family == ALL else filter(None, best)):
            figures = f"{each.reward:.3f}", f"{each.success:.1%}", f"{each.dense_reward:.3f}"
            scores.add_row("" if at else family, each.player.name, each.player.kind, *figures)
    console.print(scores)
    if result.predictions:
        telling = min(result.predictions, key=lambda prediction: prediction.chance)
        console.print(f"The best prediction from text alone: {telling}\n", soft_wrap=True)
