from typing import Annotated

import typer
from pydantic_core import to_json

from sightgym.cli.common import console, table
from sightgym.registry import environment_type, environment_types


def listing(
    environment_id: Annotated[
        str | None, typer.Argument(metavar="[ENV]", help="Show this one's arguments too.")
    ] = None,
) -> None:
    """List the environments and their task families, or one environment's arguments."""
    kinds = [environment_type(environment_id)] if environment_id else environment_types()
    overview = table("", "Id", "Task", "Generated families")
    overview.columns[0].no_wrap = True
    for kind in kinds:
        summary = (kind.__doc__ or "").strip().partition("\n")[0]
        overview.add_row(
            "\n".join([kind.id, *kind.aliases]), summary, ", ".join(kind.known_families())
        )
    console.print(overview)
    if not environment_id:
        console.print("`sightgym list ENV` shows an environment's arguments.")
        return
    arguments = table("", "Argument", "Default", "Meaning")
    for name, field in kinds[0].options_type.model_fields.items():
        default = field.get_default(call_default_factory=True)
        shown = "required" if field.is_required() else to_json(default).decode()
        arguments.add_row(name, shown, field.description)
    console.print(arguments)
