"""The classic API: a `MultiTurnEnv`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import verifiers as vf
from verifiers.types import Response, ResponseMessage, Tool

from sightgym.adapters.classic_client import faithful, is_silence
from sightgym.adapters.classic_lanes import Lanes
from sightgym.adapters.classic_rows import rows
from sightgym.adapters.common import (
    CONTEXT_OVERFLOW,
    advice_on,
    is_context_overflow,
    last_picture,
    name_of,
    our_failures,
    result_record,
    with_hidden_reasoning,
)
from sightgym.chat.conversation import Conversation
from sightgym.chat.messages import Message, text_of
from sightgym.chat.reading import last_answer
from sightgym.chat.writing import tool_schemas
from sightgym.core.environment import AnyPlayable, Environment


class ClassicEnv(vf.MultiTurnEnv):
    def __init__(self, environment: AnyPlayable) -> None:
        self.environment = environment
        self._lanes = Lanes()
        self._tools: dict[object, list[Tool]] = {
            member: [Tool(**schema) for schema in tool_schemas(member)]
            for member in environment.members
        }
        # A mix has no tools, answer tag or weights of its own: each rollout has its member's.
        alone = environment if isinstance(environment, Environment) else None
        tag = alone and alone.reply_format.tag
        parser = AnswerParser(tag) if tag else vf.Parser()
        super().__init__(
            dataset=partial(rows, environment.source, "train"),
            eval_dataset=partial(rows, environment.source, environment.split),
            tool_defs=(alone and self._tools[alone]) or None,
            parser=parser,
            rubric=vf.Rubric(parser=parser),
            max_turns=getattr(environment.options, "max_turns", None) or -1,
        )
        # In place of the stock turn counter.
        self.rubric = EpisodeRubric(alone.weights if alone else {"own_reward": 1.0}, parser)

    async def setup_state(self, state: vf.State) -> vf.State:
        with our_failures(vf.InfraError):
            task = self.environment.source.build(state["info"]["index"], state["info"]["split"])
            state["info"].update(task_id=task.id, family=task.family, difficulty=task.difficulty)
            conversation = Conversation(await self.environment.start(task), _to_classic)
            await conversation.open()
        state["conversation"] = conversation
        state["tool_defs"] = self._tools[conversation.episode.environment]
        state["prompt"] = list(conversation.request)
        return state

    async def env_response(self, messages: vf.Messages, state: vf.State, **_: Any) -> vf.Messages:
        conversation = state["conversation"]
        with our_failures(vf.InfraError):
            answers = await _answer(conversation, messages[-1], state)
        if conversation.episode.done:
            state["final_env_response"] = answers
        return answers

    async def get_prompt_messages(self, state: vf.State) -> vf.Messages:
        if state["trajectory"]:
            await self.env_response(state["trajectory"][-1]["completion"], state)
        return list(state["conversation"].request)

    async def get_model_response(
        self,
        state: vf.State,
        prompt: vf.Messages,
        client: Any = None,
        *arguments: Any,
        **keywords: Any,
    ) -> Response:
        if not client and "lane" not in state:
            state["lane"] = self._lanes.join(state["client"])
        through = faithful(client or state["lane"])
        try:
            return await super().get_model_response(state, prompt, through, *arguments, **keywords)
        except vf.ModelError as error:
            if is_silence(error):
                silence = ResponseMessage(content="", finish_reason="stop", is_truncated=False)
                return Response(id="", created=0, model=state["model"], message=silence)
            cause = error.__cause__
            if is_context_overflow(getattr(cause, "status_code", None), str(cause)):
                raise vf.OverlongPromptError from cause
            if not state["conversation"].recover(str(cause)):
                if advice := advice_on(str(cause)):
                    raise vf.ModelError(advice) from cause
                raise
        prompt[:] = state["conversation"].request  # verifiers records this list as what was sent
        return await self.get_model_response(state, prompt, client, *arguments, **keywords)

    @vf.stop
    async def max_turns_reached(self, state: vf.State) -> bool:
        """The episode keeps the budget. The stock stop would skip the last reply's calls."""
        return False

    async def render_completion(self, state: vf.State) -> None:
        """Runs when the rollout ends, before scoring. The record keeps every picture."""
        state["completion"] = []
        if conversation := state.pop("conversation", None):
            try:
                with our_failures(vf.InfraError):
                    await self._finish(conversation, state)
            except vf.InfraError as error:
                state["error"] = error
            state["completion"] = conversation.transcript[len(state["prompt"]) :]

    @vf.cleanup
    async def leave_lane(self, state: vf.State) -> None:
        if lane := state.pop("lane", None):
            await self._lanes.leave(state["client"], lane)

    async def _finish(self, conversation: Conversation[Any], state: vf.State) -> None:
        episode, stopped_by = conversation.episode, state.get("stop_condition")
        if stopped_by == "max_total_completion_tokens_reached" and not episode.done:
            (reply,) = state["trajectory"][-1]["completion"]
            await _answer(conversation, reply, state)
        if state.get("prompt_too_long"):
            stopped_by = CONTEXT_OVERFLOW
        episode.stop("error" if state["error"] else stopped_by or "cancelled")
        state["info"].update(result_record(episode, name_of(self.environment)))
        if not state["error"]:
            state["info"].update(await last_picture(conversation, state["info"]["split"]))
            score, mixed = episode.score(), episode.environment.id != self.environment.id
            state["episode_metrics"] = score.metrics | (
                {"own_reward": score.reward} if mixed else {}
            )


async def _answer(conversation: Conversation[Any], reply: Any, state: vf.State) -> vf.Messages:
    message = _from_classic(reply)
    if not state["trajectory"]:
        return await conversation.answer(message, reply)
    response = state["trajectory"][-1]["response"]
    return await conversation.answer(
        with_hidden_reasoning(message, response.usage and response.usage.reasoning_tokens),
        reply,
        cut_off=bool(response.message.is_truncated),
        verbatim=response.message.tokens is not None,  # only a trainer asks for tokens
    )


class EpisodeRubric(vf.Rubric):
    """The episode's weighted metrics are reward functions. The rest are reported beside them."""

    def __init__(self, weights: Mapping[str, float], parser: vf.Parser) -> None:
        super().__init__([_reader(name) for name in weights], list(weights.values()), parser)

    async def score_rollout(self, state: vf.State) -> None:
        await super().score_rollout(state)
        _add_metrics(state)

    async def score_group(self, states: list[vf.State]) -> None:
        # Scored apart, a failed rollout has no advantage and does not move the others' baseline.
        for failed in (False, True):
            if group := [state for state in states if bool(state["error"]) == failed]:
                await super().score_group(group)
        for state in states:
            _add_metrics(state)


def _reader(name: str) -> Callable[..., Any]:
    async def read(state: vf.State) -> float:
        return float(state.get("episode_metrics", {}).get(name, 0))

    read.__name__ = name
    return read


def _add_metrics(state: vf.State) -> None:
    state["metrics"] = {"success": 0.0, **state.get("episode_metrics", {}), **state["metrics"]}


class AnswerParser(vf.XMLParser):
    """Finds the answer that the rubric scores: the last block outside <think>."""

    def __init__(self, tag: str) -> None:
        super().__init__([tag], answer_field=tag)

    def parse_answer(self, completion: vf.Messages | str) -> str | None:
        replies = (
            [{"content": completion}]
            if isinstance(completion, str)
            else self.get_assistant_messages(completion)
        )
        block = last_answer(text_of(dict(replies[-1])), self.answer_field) if replies else None
        return block and block.strip()


MESSAGE_TYPES = {
    "system": vf.SystemMessage,
    "user": vf.UserMessage,
    "tool": vf.ToolMessage,
    "assistant": vf.AssistantMessage,
}


def _to_classic(message: Message) -> Any:
    if calls := message.get("tool_calls"):
        flat = [{**call, **call["function"]} for call in calls]
        for call in flat:
            del call["function"]
        message = {**message, "tool_calls": flat}
    return MESSAGE_TYPES[message["role"]](**message)


def _from_classic(reply: Any) -> Message:
    message: Message = reply.model_dump(exclude_none=True)
    if "tool_calls" in message:
        message["tool_calls"] = [
            {"function": {"name": call.pop("name"), "arguments": call.pop("arguments")}, **call}
            for call in message["tool_calls"]
        ]
    return message
