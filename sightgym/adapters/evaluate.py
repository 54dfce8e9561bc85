"""Runs verifiers' own rollout loop in this process, through whichever API is installed."""

import asyncio
import json
from collections.abc import Callable, Mapping
from typing import Any

from sightgym.adapters.loader import has_classic_api, load_classic
from sightgym.registry import environment_type

# Not the default variable: a real key is of no use to a scripted server.
NO_KEY = "SIGHTGYM_NO_KEY"

Row = dict[str, Any]
"""A line of vf-eval's results file."""


async def evaluate(
    environment_id: str,
    arguments: Mapping[str, Any],
    url: str,
    on_rollout: Callable[[], object] = lambda: None,
    classic: bool | None = None,
) -> list[Row]:
    """One rollout of every task, against a server that needs no key."""
    run = _classic if (has_classic_api() if classic is None else classic) else _v1
    return await run(environment_id, arguments, url, on_rollout)


async def _classic(
    environment_id: str, arguments: Mapping[str, Any], url: str, on_rollout: Callable[[], object]
) -> list[Row]:
    from verifiers import ClientConfig
    from verifiers.clients import resolve_client
    from verifiers.utils.save_utils import make_serializable

    environment = load_classic(environment_type(environment_id), arguments)
    client = resolve_client(ClientConfig(api_base_url=url, api_key_var=NO_KEY, max_retries=0))

    async def roll_out(row: Row) -> Row:
        output = await environment.run_rollout(row, client, "scripted", {})
        on_rollout()
        return dict(json.loads(json.dumps(output, default=make_serializable)))

    try:
        return await asyncio.gather(*map(roll_out, environment.get_eval_dataset().to_list()))
    finally:
        await client.close()


async def _v1(
    environment_id: str, arguments: Mapping[str, Any], url: str, on_rollout: Callable[[], object]
) -> list[Row]:
    import verifiers.v1 as vf
    from verifiers.v1.utils.loaders import load_environment, resolve_env_config

    environment = load_environment(
        resolve_env_config({"taskset": {"id": environment_id, **arguments}})
    )
    client = vf.EvalClientConfig(base_url=url, api_key_var=NO_KEY)
    context = vf.ModelContext(model="scripted", client=client, sampling=vf.SamplingConfig())

    async def roll_out(task: Any) -> Row:
        episode = await environment.run_episode(task, context)
        on_rollout()
        return dict(episode.to_record())

    async with environment.serving():
        return await asyncio.gather(*map(roll_out, environment.taskset))
