from typing import Annotated

import typer
from pydantic_core import to_json

from sightgym.cli.common import console, table
from sightgym.registry import ALIASES, FOLDERS, environment_type


def listing(
    environment_id: Annotated[
        str | None, typer.Argument(metavar="[ENV]", help="Show this one's arguments too.")
    ] = None,
) -> None:
    """List the environments and their task families, or one environment's arguments."""
    kinds = [environment_type(each) for each in ([environment_id] if environment_id else FOLDERS)]
    overview = table("", "Id", "Task", "Generated families")
    overview.columns[0].no_wrap = True
    for kind in kinds:
        ids = [kind.id, *(alias for alias, main in ALIASES.items() if main == kind.id)]
        overview.add_row("\n".join(ids), kind.__doc__, ", ".join(kind.options_type.FAMILIES))
    console.print(overview)
    if not environment_id:
        console.print("`sightgym list ENV` shows an environment's arguments.")
        return
    arguments = table("", "Argument", "Default", "Meaning")
    for name, field in kinds[0].options_type.model_fields.items():
        arguments.add_row(name, to_json(field.default).decode(), field.description)
    console.print(arguments)
