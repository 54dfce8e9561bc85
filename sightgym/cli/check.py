import asyncio

import typer

from sightgym.cli.common import ArgumentsJson, EnvironmentId, console, generated_arguments
from sightgym.registry import make


def check(environment_id: EnvironmentId, arguments: ArgumentsJson = "{}") -> None:
    """Check that an environment keeps the promises that every environment makes.

    Exits with 1 if one is broken.
    """
    from sightgym.audit.contract import PROMISES, Broken, NotApplicable

    broken = 0
    for member in make(environment_id, **generated_arguments(environment_id, arguments)).members:
        console.print(member.id, style="bold")
        for promise in PROMISES:
            name = promise.__name__.replace("_", " ")
            try:
                asyncio.run(promise(member))
            except NotApplicable as reason:
                console.print(f"  skipped  {name}: {reason}")
            except Broken as reason:
                broken += 1
                console.print(f"  BROKEN   {name}: {reason}", style="red", soft_wrap=True)
            else:
                console.print(f"  holds    {name}")
    if broken:
        raise typer.Exit(1)
    console.print("Every promise holds.")
