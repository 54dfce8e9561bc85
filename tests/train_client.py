"""Plays the prime-rl example through verifiers' real train client and Qwen3.5's real renderer.

Usage: python -m tests.train_client. It runs itself under the versions that the manual names.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

import sightgym
from benchmarks.frameworks import OFFLINE, ROOT, venv
from tests.token_server import END, TokenServer, byte_tokenizer

EXAMPLE = tomllib.loads((ROOT / "examples" / "prime_rl_geometry.toml").read_text())["orchestrator"]
(SOURCE,) = EXAMPLE["train"]["source"]
AIM = {"id": "aim-labs", "max_turns": 6, "screen_size": [448, 448]}
"""Where a reply with no call does not end the episode, as it does in geometry."""
THINKING = {"name": "qwen3.5", "enable_thinking": True, "thinking_retention": "all"}


def native(name, arguments):
    given = (f"<parameter={key}>\n{value}\n</parameter>\n" for key, value in arguments.items())
    return f"<tool_call>\n<function={name}>\n{''.join(given)}</function>\n</tool_call>"


REFUSED = [
    f"<tool>draw_shape(x1=1, y1=</tool>{END}",
    f" I will paint.\n\n<tool>paint(x='far')</tool>\n{END}",
    native("draw_shape", {"x1": "[1,", "colour": "red"}) + END,
    native("no such", {}) + END,
]
NO_CALL = [END, f"<tool_call>\nclick(1, 2)\n</tool_call>{END}", "<tool_call>\n<function=cl", "I wi"]


async def script(taskset, mistakes):
    """The mistakes, and then the solver's replies. Also the score that they earn."""
    arguments = {name: value for name, value in taskset.items() if name != "id"}
    episode = await sightgym.make(taskset["id"], **arguments).start(0)
    form, replies = episode.environment.reply_format, list(mistakes)
    for _ in mistakes:
        await episode.act("mistake")
    while not episode.done:
        calls = episode.solution()
        write = native if form.syntax == "native" else form.write
        replies.append("\n".join(write(call.name, dict(call.named)) for call in calls) + END)
        await episode.play(calls)
    return replies, episode.score()


async def check(server, url, folder, env, renderer, mistakes):
    import verifiers.v1 as vf
    from verifiers.v1.utils.loaders import load_environment, resolve_env_config

    replies, score = await script(env["taskset"], mistakes)
    if renderer["enable_thinking"]:
        replies = [f"Hm.\n</think>\n\n{each}" for each in replies]
    server.replies = list(replies)
    client = vf.TrainClientConfig(
        base_url=url, api_key_var="LOOPBACK_KEY", renderer_model_name=folder, renderer=renderer
    )
    context = vf.ModelContext(model="scripted", client=client, sampling=vf.SamplingConfig())
    environment = load_environment(resolve_env_config(env | {"retries": {"max_retries": 0}}))
    async with environment.serving():
        episode = await environment.run_episode(next(iter(environment.taskset)), context)
    (trace,) = episode.traces
    assert trace.ok, trace.errors
    assert trace.reward == score.reward > 0, json.loads(trace.info["episode"])["replies"]
    assert len(trace.branches) == 1, f"The rollout is {len(trace.branches)} training samples."
    sample = trace.branches[0]
    trained = [token for token, mask in zip(sample.token_ids, sample.sampled_mask) if mask]
    assert server.tokenizer.decode(trained) == "".join(replies)
    assert len(set(server.pictures)) > 1
    return f"{len(replies)} replies, {len(server.pictures)} pictures, 1 sample"


async def main():
    with tempfile.TemporaryDirectory() as folder:
        server = TokenServer(byte_tokenizer(folder))
        async with server.serving() as url:
            games = [(SOURCE["env"]["taskset"], REFUSED), (AIM, REFUSED), (AIM, NO_CALL)]
            for (taskset, mistakes), tool_format, renderer in product(
                games, ("xml", "native"), (EXAMPLE["renderer"], THINKING)
            ):
                env = SOURCE["env"] | {"taskset": taskset | {"tool_format": tool_format}}
                thinking = f"thinking={renderer['enable_thinking']}"
                print(f"{taskset['id']:20}{tool_format:8}{thinking:16}", end="", flush=True)
                print(await check(server, url, folder, env, renderer, mistakes))


if __name__ == "__main__":
    if (pinned := venv("verifiers==0.4.0")) != Path(sys.prefix):
        sys.exit(subprocess.call([pinned / "bin" / "python", "-m", __spec__.name], cwd=ROOT))
    os.environ.update(OFFLINE, HF_HUB_OFFLINE="1")
    asyncio.run(main())
