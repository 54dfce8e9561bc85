from pathlib import Path
from typing import Annotated

import typer

from sightgym.cli.common import console, progress


def view(
    results: Annotated[
        list[Path],
        typer.Argument(
            help="vf-eval's results files, or folders above them. Several runs are compared."
        ),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="The report's folder. An earlier report there is replaced."
        ),
    ] = Path("sightgym-report"),
) -> None:
    """Turn saved results into a static report: scores, and every rollout picture by picture."""
    from sightgym.report.build import write_report

    with progress("Reading rollouts", None) as advance:
        index = write_report(results, output, advance)
    console.print(f"Report: {index}", soft_wrap=True)
