import logging
from functools import partial
from typing import Annotated

import typer

from sightgym.cli.common import ArgumentsJson, EnvironmentId, read_arguments
from sightgym.errors import UsageError
from sightgym.registry import make


def serve(
    environment_id: EnvironmentId,
    arguments: ArgumentsJson = "{}",
    workers: Annotated[
        int, typer.Option(min=1, max=1024, help="Processes, each with its own Chromium.")
    ] = 1,
    address: Annotated[
        str, typer.Option(help="Where to listen. The server has no authentication.")
    ] = "tcp://127.0.0.1:5000",
) -> None:
    """Serve an environment on verifiers' v1 env server, for trainers in other processes."""
    chosen = read_arguments(arguments)
    environment = make(environment_id, **chosen)
    try:
        from verifiers.v1.serve import serve_env
    except ImportError:
        raise UsageError("Serving needs verifiers 0.3.1 or later.") from None
    serve_env(
        max_workers=workers,
        elastic=False,
        address=address,
        log_setup=partial(logging.basicConfig, level=logging.INFO),
        config_data={"taskset": {"id": environment.id, **chosen}},
    )
