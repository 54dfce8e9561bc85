import json
import os
import shutil
from importlib.resources import files
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from sightgym.cli.common import console
from sightgym.errors import UsageError


def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")]) -> None:
    """Write a small page with its task.js, to start a browser-task of your own from."""
    sources = sorted(Path(str(files("sightgym.own_page") / "template")).iterdir())
    if taken := [path for each in sources if os.path.lexists(path := folder / each.name)]:
        raise UsageError(f"{taken[0]} exists. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for source in sources:
        shutil.copyfile(source, folder / source.name)
    arguments = quote(json.dumps({"folder": str(folder)}))
    console.print(
        f"Wrote {', '.join(each.name for each in sources)} in {folder}. Try it with:\n"
        f"sightgym play browser-task -a {arguments}\n"
        f"sightgym check browser-task -a {arguments}",
        soft_wrap=True,
    )
