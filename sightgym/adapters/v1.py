"""The v1 API: a taskset, a harness that plays in-process, and an env that needs no sandbox."""

import json
import logging
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import aiohttp
import verifiers.v1 as vf
from verifiers.v1.errors import HarnessError, ProviderError

from sightgym.adapters.common import (
    BUILT_LATER,
    CONTEXT_OVERFLOW,
    advice_on,
    is_context_overflow,
    last_picture,
    name_of,
    our_failures,
    result_record,
    with_hidden_reasoning,
)
from sightgym.adapters.v1_requests import complete
from sightgym.chat.conversation import Conversation
from sightgym.chat.messages import Message
from sightgym.chat.writing import openai_tools
from sightgym.core.environment import AnyPlayable
from sightgym.registry import environment_type

logger = logging.getLogger("sightgym")


class EpisodeData(vf.TaskData):
    """Enough for any worker to build the task."""

    environment: str
    arguments: str
    index: int


class EpisodeTask(vf.Task[EpisodeData]):
    async def finalize(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        """Does not run after a failure, so a failed rollout has no reward at all."""
        if "episode" not in trace.info:
            raise RuntimeError("This task needs its own harness; leave agent.harness unset.")
        for name, weight in trace.info["weights"].items():
            trace.record_reward(name, trace.metrics[name], weight)


class EpisodeHarness(vf.Harness[vf.HarnessConfig]):
    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: Any,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: EpisodeData,
    ) -> vf.ProgramResult:
        with our_failures(HarnessError):
            environment = _environment(data)
            task = environment.tasks[data.index]
            trace.info.update(task_id=task.id, family=task.family, difficulty=task.difficulty)
            episode = await environment.start(task)
        conversation = Conversation(episode, _encode)
        try:
            await _play(conversation, ctx, endpoint, secret)
            with our_failures(HarnessError):
                trace.info.update(await last_picture(conversation, environment.split))
        except Exception as error:
            if isinstance(error, ProviderError) and is_context_overflow(
                error.status_code, str(error)
            ):
                episode.stop(CONTEXT_OVERFLOW)
                trace.stop(CONTEXT_OVERFLOW)
            # verifiers scores a trace that was stopped, and records the error of any other.
            episode.stop(trace.stop_condition or "error")
            raise
        finally:
            episode.stop("cancelled")
            with our_failures(HarnessError):
                score = episode.score()
                trace.info.update(result_record(episode, name_of(environment)))
                trace.info["weights"] = dict(episode.environment.weights)
            if episode.ended != "error":
                trace.record_metrics(score.metrics)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


async def _play(conversation: Conversation[bytes], ctx: Any, endpoint: str, secret: str) -> None:
    episode = conversation.episode
    tools, model = openai_tools(episode.environment), ctx.model
    # Each message is encoded once, and a request is only those pieces joined.
    opening = _encode({"model": model, **({"tools": tools} if tools else {})}).removesuffix(b"}")
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
    with our_failures(HarnessError):
        await conversation.open()
    async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout()) as http:
        while not episode.done:
            body = b'%b,"messages":[%b]}' % (opening, b",".join(conversation.request))
            try:
                response = await complete(http, endpoint, body)
            except ProviderError as error:
                if conversation.recover(str(error)):
                    continue
                if advice := advice_on(str(error)):
                    logger.error(advice)  # verifiers records the server's error in place of ours
                raise
            with our_failures(HarnessError):
                reply, cut_off = _reply_in(response)
                verbatim = ctx.client.type == "train"
                await conversation.answer(reply, cut_off=cut_off, verbatim=verbatim)


def _encode(message: Message) -> bytes:
    return json.dumps(message).encode()


def _reply_in(response: dict[str, Any]) -> tuple[Message, bool]:
    """The reply, and whether the token limit cut it off."""
    choice, usage = response["choices"][0], response.get("usage") or {}
    # Servers refuse to be sent back the null and empty fields that they reply with.
    filled = {key: value for key, value in choice["message"].items() if value}
    counted = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    reply = with_hidden_reasoning({"role": "assistant", "content": "", **filled}, counted)
    return reply, choice.get("finish_reason") == "length"


def _environment(data: EpisodeData) -> AnyPlayable:
    return _load(data.environment, data.arguments, data.system_prompt)


@lru_cache(maxsize=64)
def _load(environment_id: str, arguments: str, system_prompt: str | None) -> AnyPlayable:
    return environment_type(environment_id).load(
        {**json.loads(arguments), "system_prompt": system_prompt}
    )


class LocalEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class LocalEnv(vf.Env[LocalEnvConfig]):
    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.agent.run(task)


@cache
def v1_classes(kind: type[AnyPlayable]) -> dict[str, type]:
    options_type: Any = kind.options_type
    # v1's own `system_prompt`, which names a file, takes the place of ours.
    ours = options_type.model_fields.keys() - {"system_prompt"}

    class Config(vf.TasksetConfig, options_type):
        pass

    class Taskset(vf.Taskset[EpisodeTask, Config]):
        def load(self) -> Iterator[EpisodeTask]:
            arguments = self.config.model_dump_json(include=ours, exclude_defaults=True)
            # Whatever a config file says is filled in here, since workers may not have the file.
            environment = _load(kind.id, arguments, None)
            resolved = environment.options
            arguments = resolved.model_dump_json(include=ours, exclude_defaults=True)
            for index in range(len(environment.tasks)):
                data = EpisodeData(
                    idx=index,
                    prompt=BUILT_LATER,
                    system_prompt=resolved.system_prompt,
                    environment=kind.id,
                    arguments=arguments,
                    index=index,
                )
                yield EpisodeTask(data, self.config.task)

    return {"Taskset": Taskset, "Harness": EpisodeHarness, "Env": LocalEnv}
