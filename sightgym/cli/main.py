"""The command's entry point."""

import sys

import typer

from sightgym.cli.audit import audit
from sightgym.cli.check import check
from sightgym.cli.demo import demo
from sightgym.cli.export import export
from sightgym.cli.listing import listing
from sightgym.cli.new import new
from sightgym.cli.play import play
from sightgym.cli.serve import serve
from sightgym.cli.view import view
from sightgym.errors import InfrastructureError, UsageError

app = typer.Typer(
    help="Visual reinforcement-learning environments for verifiers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("list")(listing)
for command in (demo, play, view, new, check, audit, export, serve):
    app.command()(command)


def main() -> None:
    try:
        app()
    except (UsageError, InfrastructureError, OSError) as error:
        print(f"Error: {' '.join(str(error).split())}", file=sys.stderr)
        sys.exit(1 if isinstance(error, InfrastructureError) else 2)
