"""What the subcommands share."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from sightgym.errors import UsageError
from sightgym.registry import environment_type

console = Console(markup=False, highlight=False, emoji=False)

EnvironmentId = Annotated[str, typer.Argument(metavar="ENV", help="An id from `sightgym list`.")]
ArgumentsJson = Annotated[
    str,
    typer.Option(
        "--args", "-a", help="The environment's arguments as JSON; see `sightgym list ENV`."
    ),
]


def read_arguments(text: str) -> dict[str, Any]:
    try:
        arguments = json.loads(text)
    except ValueError as error:
        raise UsageError(f"--args is not valid JSON: {error}.") from None
    if not isinstance(arguments, dict):
        raise UsageError('--args must be a JSON object, such as {"difficulty": "hard"}.')
    return arguments


def generated_arguments(environment_id: str, text: str) -> dict[str, Any]:
    """The given arguments, choosing generated tasks unless they say otherwise."""
    return {**environment_type(environment_id).options_type.GENERATED, **read_arguments(text)}


def table(title: str, *headings: str) -> Table:
    columns = (Column(heading, overflow="fold") for heading in headings)
    return Table(
        *columns, title=title, title_justify="left", box=box.SIMPLE_HEAD, collapse_padding=True
    )


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Yields a function that advances the bar by one."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task(description, total=total)
        try:
            yield lambda: bar.advance(task)
        except BaseException:
            bar.remove_task(task)  # an error is then the only line
            raise
