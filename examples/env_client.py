"""Runs rollouts on a `sightgym serve` in another process, with verifiers' own client.

Usage: python examples/env_client.py MODEL BASE_URL [ADDRESS] [ROLLOUTS]
"""

import asyncio
import sys

import verifiers.v1 as vf
from verifiers.v1.serve import EnvClient
from verifiers.v1.utils.loaders import load_taskset, taskset_config_type

ID = "excaligym-geometry"


async def main(model, base_url, address="tcp://127.0.0.1:5000", rollouts="16"):
    # The client chooses the tasks, and each carries its arguments to whichever worker is free.
    config = taskset_config_type(ID)(id=ID, tasks="generated", num_examples=int(rollouts))
    endpoint = vf.EvalClientConfig(base_url=base_url, api_key_var="OPENAI_API_KEY")
    server = EnvClient(address)
    await server.wait_for_server_startup()
    episodes = await asyncio.gather(
        *(
            server.run(endpoint, model, vf.SamplingConfig(), task.data.model_dump(mode="json"))
            for task in load_taskset(config)
        )
    )
    await server.close()
    for episode in episodes:
        (trace,) = episode.traces
        print(trace.info.get("task_id"), trace.reward if trace.ok else trace.last_error.message)


asyncio.run(main(*sys.argv[1:]))
